# The voiced example's story is clean, and it plays the same in each language, silent or aloud.
need libasound2-dev pkg-config
cargo build -q
story=examples/voiced/story/Fog.yarnproject
target/debug/spool check $story --deny-warnings
target/debug/spool strings status $story --deny missing,stale,broken
target/debug/spool voice $story

out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
# A problem goes to standard error, and so fails the comparison.
plays() { timeout 120 target/debug/voiced --unattended "$1" 2>&1 | diff - "examples/voiced/transcripts/$1.txt"; }

cargo build -q -p voiced
for locale in en de pl; do plays $locale; done

cargo clippy -q -p voiced --features rodio -- -D warnings
cargo build -q -p voiced --features rodio
# ALSA's only device is a pipe, which keeps whatever is not silence.
echo "pcm.!default { type file; slave.pcm { type null }; file \"|tr -d '\\\\000' > $out/heard\"; format raw }" > "$out/alsa.conf"
ALSA_CONFIG_PATH=$out/alsa.conf plays pl
test -s "$out/heard"
