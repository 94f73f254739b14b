# The example story in Yarn Spinner's formats, and its graph as Graphviz reads it.
need graphviz
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
story=examples/lighthouse/story/Lighthouse.yarnproject
cargo run -q -- compile "$story" --emit ysc -o "$out"
test -s "$out/Lighthouse.yarnc"
grep -q ',Lighthouse.yarn,Start,' "$out/Lighthouse-Lines.csv"
cargo run -q -- graph "$story" --clustering -o "$out/story.dot"
dot -Tsvg "$out/story.dot" -o "$out/story.svg"
