package dev.jevmem.tail;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Set;

/** Parses one JSON record, holding only the fields that are wanted. */
final class RecordParser {
  /** Four times the longest message that Codex accepts. */
  static final int MAX_CHARS = 4 << 20;

  private static final int CHARS_PER_NODE = 32;
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  static final JsonFactory JSON =
      JsonFactory.builder()
          // NUL bytes after a brace are a torn record, not another encoding.
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(MAX_CHARS).build())
          .build();

  private final JsonParser parser;
  private final Set<String> fields;
  private int held;

  RecordParser(JsonParser parser, Set<String> fields) {
    this.parser = parser;
    this.fields = fields;
  }

  JsonNode next() throws IOException {
    JsonToken token = parser.nextToken();
    if (token == null) {
      return MissingNode.getInstance();
    }
    held += CHARS_PER_NODE + (token == JsonToken.VALUE_STRING ? parser.getTextLength() : 0);
    if (held > MAX_CHARS) {
      throw new StreamConstraintsException("record too large");
    }
    return switch (token) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> MissingNode.getInstance();
    };
  }

  private JsonNode object() throws IOException {
    ObjectNode object = NODES.objectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (fields.contains(name)) {
        object.set(name, next());
      } else {
        parser.nextToken();
        parser.skipChildren();
      }
    }
    return object;
  }

  private JsonNode array() throws IOException {
    ArrayNode array = NODES.arrayNode();
    for (JsonNode item = next(); !item.isMissingNode(); item = next()) {
      array.add(item);
    }
    return array;
  }
}
