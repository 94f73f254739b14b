# The C interface: its header, its contract, and both examples.
need g++ valgrind
cargo test -q -p yarnspool-c
cargo build -q -p yarnspool-c
libraries=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
cargo run -q -- compile bindings/c/examples/story/Harbour.yarnproject -o "$out"
cargo run -q -- compile bindings/c/tests/Patched.yarn -o "$out"

cd bindings/c
flags=(-g -Wall -Wextra -Wpedantic -Werror -Iinclude)
static=("$libraries/libyarnspool.a" -lpthread -ldl -lm)
shared=(-L"$libraries" -lyarnspool -Wl,-rpath,"$libraries")
checked=(valgrind -q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect --show-possibly-lost=no)

gcc -std=c99 "${flags[@]}" examples/play.c "${static[@]}" -o "$out/play"
"${checked[@]}" "$out/play" "$out/Harbour.spool" | diff examples/play.expected -

g++ -std=c++20 "${flags[@]}" examples/resume.cpp "${shared[@]}" -o "$out/resume"
"${checked[@]}" "$out/resume" "$out/Harbour.spool" | diff examples/resume.expected -

gcc -std=c11 "${flags[@]}" tests/contract.c "${shared[@]}" -pthread -o "$out/contract"
# Valgrind runs one thread at a time, so this runs without it too.
"$out/contract" "$out/Harbour.spool" "$out/Patched.spool"
"${checked[@]}" "$out/contract" "$out/Harbour.spool" "$out/Patched.spool"
