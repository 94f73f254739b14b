# The README's first command, with the first option picked each time.
cargo run -p lighthouse < <(yes 1)
