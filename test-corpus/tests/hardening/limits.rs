//! Each limit gives a refusal that names it. The work is on a thread with a small stack, and what
//! that thread allocates is capped.

use yarnspool_compiler::{Code, Diagnostics, Project};
use yarnspool_runtime::{Localizer, limits};
use yarnspool_test_corpus::exercise::FixedText;
use yarnspool_test_corpus::{node, play, started, table};

const STACK_BYTES: usize = 128 << 10;
const HEAP_BYTES: u64 = 64 << 20;

fn confined<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let measured = || {
        let mut result = None;
        let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
        assert!(peak < HEAP_BYTES, "{peak} bytes were in use");
        result.unwrap()
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, measured).unwrap().join().unwrap())
}

fn check(script: &str) -> Diagnostics {
    confined(|| Project::from_scripts([("A.yarn", script)]).check())
}

#[track_caller]
fn assert_refused(body: &str, limit: &str) {
    let diagnostics = check(&node(body));
    let first = diagnostics.iter().next().unwrap();
    assert_eq!(first.code(), Code::PastLimit);
    assert!(first.message().contains(limit), "{}", first.message());
    assert!(confined(|| diagnostics.to_string()).len() < 200_000);
}

/// Also shows that the dialogue can be started again.
#[track_caller]
fn assert_stopped(body: &str, limit: &str) {
    let mut dialogue = started(&(node(body) + "title: Safe\n---\nSafe.\n==="));
    let transcript = confined(|| play(&mut dialogue, &[]));
    assert!(transcript.starts_with("! Script.yarn:") && transcript.contains(limit), "{transcript}");
    dialogue.start("Safe").unwrap();
    assert_eq!(play(&mut dialogue, &[]), "Safe.\n");
}

fn nested(depth: usize) -> [String; 4] {
    let options = (0..depth).map(|level| format!("{}-> Deeper.\n", " ".repeat(level)));
    [
        "<<if true>>\n".repeat(depth) + "Deep.\n" + &"<<endif>>\n".repeat(depth),
        options.collect(),
        format!("{{{}1{}}}", "(".repeat(depth), ")".repeat(depth)),
        format!("{{{}true}}", "not ".repeat(depth)),
    ]
}

#[test]
fn nesting() {
    for body in nested(limits::NESTING - 1) {
        let mut dialogue = confined(|| started(&node(&body)));
        assert!(!confined(|| play(&mut dialogue, &[1; 200])).contains('!'));
    }
    for body in nested(limits::NESTING + 2).into_iter().chain(nested(5_000)) {
        assert_refused(&body, "200");
    }
}

#[test]
fn nesting_of_markup() {
    let text = "[b]".repeat(100_000);
    assert!(check(&node(&text)).to_string().contains("200"));
    let mut localizer = Localizer::new(table(&node("Hello. #line:a")));
    localizer.set_provider(FixedText(text));
    let problem = confined(|| localizer.line("line:a", &[]).unwrap().problems()[0].to_string());
    assert!(problem.contains("200"), "{problem}");
}

#[test]
fn a_line_of_a_script() {
    let longest = "a".repeat(limits::STRING_BYTES);
    assert!(check(&node(&longest)).is_empty());
    assert_refused(&(longest + "a"), "1048576 bytes");
}

#[test]
fn a_file() {
    let file = tempfile::Builder::new().suffix(".yarn").tempfile().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    let diagnostics = confined(|| Project::load(&[file.path()]).unwrap().check());
    assert!(diagnostics.iter().next().unwrap().message().contains("256 MiB"));
}

#[test]
fn a_sum_of_200_000_terms() {
    let mut dialogue = confined(|| started(&node(&format!("{{1{}}}", "+1".repeat(199_999)))));
    assert_eq!(confined(|| play(&mut dialogue, &[])), "200000\n");
}

#[test]
fn a_hundred_thousand_errors() {
    let diagnostics = check(&node(&"<<endif>>\n".repeat(100_000)));
    assert_eq!(diagnostics.iter().len(), 100_000);
    assert!(confined(|| diagnostics.to_string()).len() < 200_000);
}

#[test]
fn many_unclosed_blocks() {
    assert_eq!(check(&node(&"<<if true>>\nA line.\n".repeat(150))).iter().len(), 150);
}

#[test]
fn an_endless_jump() {
    assert_stopped("<<jump Start>>", "10000000 instructions");
}

#[test]
fn an_endless_detour() {
    assert_stopped("<<detour Start>>", "limit of 10000");
}

#[test]
fn a_doubling_string() {
    assert_stopped(
        "<<declare $s = \"ab\">>\n<<set $s to $s + $s>>\n<<jump Start>>",
        "1048576 bytes",
    );
}

#[test]
fn smart_variables_that_double_60_times() {
    let chain = (0..60).map(|it| format!("<<declare $v{} = $v{it} + $v{it}>>\n", it + 1));
    let body = format!("<<declare $v0 = 1>>\n{}{{$v60}}", chain.collect::<String>());
    assert_stopped(&body, "10000000 instructions");
}

#[test]
fn a_long_chain_of_smart_variables() {
    let chain = (0..20_000).rev().map(|it| format!("<<declare $v{} = $v{it} + 1>>\n", it + 1));
    let script = node(&format!("{}<<declare $v0 = 0>>\n{{$v20000}}", chain.collect::<String>()));
    let mut dialogue = confined(|| started(&script));
    assert_eq!(confined(|| play(&mut dialogue, &[])), "20000\n");
}

#[test]
fn node_groups_that_ask_about_themselves() {
    let group = "===\ntitle: Loop\nwhen: has_any_content(\"Loop\")\n---\nNever.";
    assert_stopped(&format!("<<jump Loop>>\n{group}"), "nesting limit of 200");
}
