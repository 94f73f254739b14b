# The build script example, and then a copy of it whose story is edited, to see what Cargo makes of that.
cargo run -q -p embedded | grep 'Your purse is empty.'

root=$PWD
game=$(mktemp -d)
trap 'rm -r "$game"' EXIT
cp -r examples/embedded/{build.rs,dialogue,src} Cargo.lock "$game"
cd "$game"
cat > Cargo.toml <<END
package = { name = "edited-game", edition = "2024" }
dependencies.yarnspool-runtime.path = "$root/runtime"
build-dependencies.yarnspool-compiler.path = "$root/compiler"
# As in the workspace, so that what has been built there is used again.
profile.dev = { debug = "line-tables-only", package."*".debug = false }
END
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target} CARGO_TERM_COLOR=never

# Builds, and passes if the exit status is the first argument and the output has the second.
expect() {
    local status=0
    cargo build -v > log 2>&1 || status=$?
    [ "$status" = "$1" ] && grep -q "$2" log || { cat log; echo "expected exit $1 and: $2"; exit 1; }
}
expect 0 'Running .*build-script-build`'
expect 0 'Fresh edited-game'
echo 'Not part of the story.' > notes.txt
expect 0 'Fresh edited-game'
printf 'title: Added\n---\n<<jump Jety>>\n===\n' > dialogue/Added.yarn
expect 0 'warning: edited-game.*Added.yarn:3:8.*Did you mean `Jetty`'
printf 'title: Added\n---\n<<if true>>\n===\n' > dialogue/Added.yarn
expect 101 '3 │ <<if true>>'
rm dialogue/Added.yarn
sed -i 's/title: Jetty/title: Pier/' dialogue/Ferry.yarn
expect 101 'cannot find value `JETTY`'
