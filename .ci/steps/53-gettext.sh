# A PO sheet with stale and obsolete entries passes gettext's checks, and survives being rewritten by it.
need gettext
cargo build -q
spool=$(realpath "${CARGO_TARGET_DIR:-target}/debug/spool")
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
cp examples/lighthouse/story/Lighthouse.yarn "$out"
cd "$out"
echo '{ "projectFileVersion": 4, "baseLanguage": "en", "localisation": { "de": { "strings": "de.po" } } }' > Game.yarnproject
extra() { printf 'title: Extra\n---\n%s\n===\n' "$1" > Extra.yarn; }

extra $'Rosa: A "back\\\\slash",\t100% sure. #line:edited // a note\nRosa: Soon gone. #line:removed'
"$spool" tag Game.yarnproject
"$spool" strings export Game.yarnproject --pseudo -o pseudo.csv
"$spool" strings import Game.yarnproject pseudo.csv > /dev/null
extra 'Rosa: Edited. #line:edited // ends in \'
"$spool" strings update Game.yarnproject
grep -q '^#| msgid' de.po
grep -q '^#~ msgstr' de.po

test -z "$(msgfmt -c -o de.mo de.po 2>&1)"
cp de.po ours.po
msgcat --width 30 ours.po -o de.po
grep -qx '#. Node: Extra' de.po
"$spool" strings update Game.yarnproject
# Only the header keeps msgcat's wrapping.
diff <(sed '1,/^$/d' ours.po) <(sed '1,/^$/d' de.po)
