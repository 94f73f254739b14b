# Scripts from Yarn Spinner and from real games, which are not ours to keep in this repository.
if [ -d ../shared ]; then
    cargo build
    ../shared/tools/conform target/debug/spool
    cargo test -- --ignored
else
    echo "skipped: there is no ../shared"
fi
