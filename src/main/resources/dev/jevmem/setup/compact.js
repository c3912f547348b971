// Written by `jevmem init`. jevmem decides what moves; this only carries it there and back.
const HOOK = "jevmem hook";
const MID_TURN = /The user sent a new message|<task-notification>/;
const RETRY_PERCENT = 10;
const NEARLY_FULL_PERCENT = 80;

async function ask($, request) {
  const { stdout } = await $.process.run(["sh", "-c", HOOK], { stdin: JSON.stringify(request) });
  return JSON.parse(stdout || "{}");
}

// Rebuilding a result drops its images, and a message that arrived mid-turn after it.
// Only the API's view of the conversation shows those.
function rebuildable(apiMessages) {
  const parts = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
  const isPlain = (part) =>
    part.type === "tool_result" ? parts(part.content).every(isPlain) : part.type === "text" && !MID_TURN.test(part.text);
  const ids = apiMessages
    .map((message) => parts(message.content))
    .filter((blocks) => blocks.every(isPlain))
    .flatMap((blocks) => blocks.map((block) => block.tool_use_id));
  return new Set(ids);
}

// Claude Code gives each output up to four times. jevmem gets it once.
function outline(message, free) {
  const results = message.toolResults ?? [];
  return {
    role: message.role,
    text: message.text,
    fixed: !results.every((result) => free.has(result.tool_use_id)),
    uses: message.toolUses.map(({ tool_use_id, tool, input }) => ({ id: tool_use_id, tool, input })),
    results: results.map(({ tool_use_id, text, isError }) => ({ id: tool_use_id, text, isError })),
  };
}

function relabel(message, labels) {
  if (!message.toolResults?.some((result) => labels[result.tool_use_id])) return message;
  const toolResults = message.toolResults.map(({ tool_use_id, text, isError }) => ({
    tool_use_id,
    text: labels[tool_use_id] ?? text,
    isError,
  }));
  return { role: message.role, text: message.text, toolUses: message.toolUses, toolResults };
}

// `$.session.compact` is refused under `claude -p`. So to start by itself, the mod lowers Claude
// Code's own threshold for a moment, and the compaction comes before the turn's first request.
let compactAt;
let lowered = false;
let theirThreshold;
let theirWindow;
let triedAt = -Infinity;

async function lowerThresholdIfDue($) {
  const { percent = 0, window } = (await $.session.usage()).context;
  if (percent < triedAt) triedAt = -Infinity;
  if (lowered || !percent || percent < triedAt + RETRY_PERCENT) return;
  compactAt ??= (await ask($, { hook_event_name: "CompactionShare" })).compactAt ?? 0;
  if (compactAt > 0 && percent / 100 >= compactAt) {
    triedAt = percent;
    theirThreshold = await $.env.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE");
    theirWindow = await $.env.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW");
    lowered = true;
    await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", "1");
    // With no window set, some models have no threshold, and compact only when the API refuses.
    await $.env.set("CLAUDE_CODE_AUTO_COMPACT_WINDOW", String(window));
  }
}

async function restoreThreshold($) {
  if (!lowered) return;
  lowered = false;
  await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", theirThreshold);
  await $.env.set("CLAUDE_CODE_AUTO_COMPACT_WINDOW", theirWindow);
}

async function labelsFor($, event) {
  try {
    const free = rebuildable(await $.session.messages({ as: "api" }));
    const answer = await ask($, {
      hook_event_name: "Compaction",
      startedAt: (await $.session.usage()).startedAt,
      instructions: event.instructions,
      messages: event.messages.map((message) => outline(message, free)),
    });
    return answer.labels ?? {};
  } catch (error) {
    await ask($, { hook_event_name: "CompactionFailure", error: String(error) });
    return {};
  }
}

export function register(on) {
  on("prompt.submit", async ($, event, next) => {
    await lowerThresholdIfDue($);
    return next(event);
  });

  on("turn.complete", async ($, event, next) => {
    if (!event.agentId) await restoreThreshold($);
    return next(event);
  });

  on("session.compact", async ($, event, next) => {
    const optional = lowered && event.trigger !== "manual" && triedAt < NEARLY_FULL_PERCENT;
    await restoreThreshold($);
    // The API's view is the main conversation's, so a subagent's mid-turn messages cannot be seen.
    const labels = event.agentId ? {} : await labelsFor($, event);
    if (Object.keys(labels).length > 0) {
      return { messages: event.messages.map((message) => relabel(message, labels)) };
    }
    // Nobody needs a summary when we started this ourselves, and there is still room.
    return optional ? { skip: "jevmem found too little to set aside" } : next(event);
  });
}
