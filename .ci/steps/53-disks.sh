# A user's file reaches the disk before it takes the old one's place, and an output does not wait for that.
need strace
cargo build -q
spool=$(realpath "${CARGO_TARGET_DIR:-target}/debug/spool")
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
cd "$out"
printf 'title: Start\n---\n-> Wait.\n===\n' | tee untagged > Pier.yarn
echo '{ "projectFileVersion": 4, "baseLanguage": "en", "localisation": { "de": { "strings": "de.csv" } } }' > Game.yarnproject

# Passes if the first argument lists the syncs and renames that the command makes.
expect() {
    strace -f -qq -e trace=fsync,/^rename -o trace "$spool" "${@:2}" < /dev/null > /dev/null
    diff <(echo "$1") <(grep -oE '(fsync|rename)[a-z0-9]*\(' trace | grep -oE 'fsync|rename' | xargs)
}

strace -f -qq -o trace -e inject=fsync:error=EIO "$spool" tag Game.yarnproject 2> message && exit 1
grep -q 'cannot write Pier.yarn' message
cmp Pier.yarn untagged

# The second sync is of the folder.
synced='fsync rename fsync'
expect "$synced" tag Game.yarnproject
expect "$synced" strings update Game.yarnproject
expect "$synced" voice Game.yarnproject --accept
expect "$synced $synced" delivery init Game.yarnproject
expect "$synced" run Game.yarnproject -a --save save.json
expect rename compile Game.yarnproject
expect rename strings export Game.yarnproject -o de.xlsx
