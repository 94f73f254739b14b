# The Bevy plugin, which is a workspace of its own, and its example in a window with a software GPU.
need pkg-config libasound2-dev xvfb xauth mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6
example=bindings/bevy/dialogue-box
cargo run -q -- compile "$example/story/Crossing.yarn" -o "$example/assets"

cd bindings/bevy
cargo fmt --all --check
RUSTDOCFLAGS="-D warnings" cargo doc --no-deps
# Clippy stands in for rustc, since `cargo clippy` would go through all of Bevy a second time.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo build --locked --workspace --all-targets
cargo test --workspace

program=$(realpath "${CARGO_TARGET_DIR:-target}/debug/dialogue-box")
transcript=$(BEVY_ASSET_ROOT=$PWD/dialogue-box xvfb-run -a timeout 300 "$program" --unattended)
diff dialogue-box/unattended.expected - <<< "$transcript"
