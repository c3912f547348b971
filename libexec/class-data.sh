# shellcheck shell=sh
# The part of bin/jevmem that makes class data for $jar on $jvm. It is needed once for each pair.
# shellcheck disable=SC2154 # bin/jevmem sets the variables.

# Runs jevmem away from the person's settings, logs and keys, and lists the classes that it loads.
rehearse() {
  list=$scratch/$1.classes
  shift
  exec env -i PATH="$PATH" LC_ALL=C.UTF-8 HOME="$scratch" XDG_CACHE_HOME="$user_cache" \
    "$jvm" -XX:DumpLoadedClassList="$list" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -Djevmem.home="$home" -jar "$jar" "$@"
}

# Goes through the commands that people and agents wait for.
rehearse_all() {
  echo '{"daemon": {"enabled": false, "idleMinutes": 1}}' >jevmem.config.json
  (rehearse observe observe --replay --once --log "$home"/fixtures/codex-logs/demo/sessions/*/*/*/*.jsonl)
  (rehearse reindex history --reindex)
  (rehearse history history orders in Postgres)
  (rehearse history-json history --json orders)
  (rehearse cold-search search orders)
  (rehearse list list)
  (rehearse list-json list --json)
  rehearse daemon daemon run &
  daemon=$!
  (rehearse help --help)
  printf '%s\n' \
    '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"jevmem","version":"1"}}}' \
    '{"jsonrpc":"2.0","method":"notifications/initialized"}' \
    '{"jsonrpc":"2.0","id":2,"method":"tools/list"}' \
    '{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"search_memory","arguments":{"query":"orders"}}}' |
    (rehearse mcp mcp)
  # By now the daemon is up, as it is for most hooks and searches.
  (rehearse search search orders)
  echo '{"hook_event_name": "UserPromptSubmit", "prompt": "Where are the orders stored?"}' | (rehearse hook hook)
  kill "$daemon" && wait "$daemon"
  daemon=
}

# All that a person should see of this goes to descriptor 3.
make_class_data() (
  [ -w "$built" ] && store=$built/class-data || store=$user_cache/jevmem/class-data
  mkdir -p "$store" && store=$(cd "$store" && pwd) || exit
  # A run that finds another at this work starts without class data.
  if command -v flock; then
    exec 9>"$store/.lock" && flock -n 9 && ! find_class_data || exit
  fi
  rm -rf "$store"/.new-*
  for old in "$store"/*; do
    is_current "$old" || rm -rf "$old"
  done

  new=$store/.new-$$
  daemon=
  scratch=$(mktemp -d) || exit
  trap '[ -z "$daemon" ] || kill "$daemon"; rm -rf "$new" "$scratch"' EXIT
  trap exit HUP INT TERM
  mkdir "$new" && ln -s "$jar" "$new/jar" && ln -s "$jvm" "$new/jvm" &&
    touch -r "$jar" "$new/jar.time" && touch -r "$jvm" "$new/jvm.time" &&
    suits "$new" && cd "$scratch" || exit

  [ -t 3 ] && echo "jevmem: preparing to start quickly on this Java; this is done once" >&3
  rehearse_all
  # Each list numbers its classes anew. Java leaves out picocli's old bytecode if an @ line links it.
  sed -e '/^@cp /d' -e '/^@.*picocli/d' -e '/ source: /d' -e 's/ id: [0-9]*$//' ./*.classes |
    awk '!seen[$0]++' >all
  # A JVM that cannot make class data leaves a folder without any, and is not asked again.
  "$jvm" -XX:+UseG1GC -Xshare:dump -XX:SharedClassListFile=all -XX:SharedArchiveFile="$new/classes.jsa" \
    -cp "$jar" || rm -f "$new/classes.jsa"
  mv "$new" "$store/$(date +%s)-$$"
)
