//! Lines with values, against `fluent-bundle` at its best: arguments made beforehand, no isolation
//! marks, and one buffer reused.

use std::hint::black_box;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use yarnspool_compiler::compile_text;
use yarnspool_runtime::{Localizer, Value};

use crate::Bench;
use crate::bench::{Target, Work};
use crate::game::{Prose, line_id};

const LINES: usize = 1000;

/// One line in both syntaxes, with values for it.
struct Sample {
    yarn: String,
    fluent: String,
    values: Vec<Value>,
}

pub fn run(bench: &mut Bench) {
    compare(bench, "Line with three values", 4.0, |prose| {
        let (start, middle) =
            (format!("{}: {}", prose.speaker(), prose.words(2, 6)), prose.words(1, 4));
        let price = prose.random.u32(..10_000) as f32 / 4.0;
        Sample {
            yarn: format!("{start} {{0}} {middle} {{0}}, {{0}}."),
            fluent: format!("{start} {{ $v0 }} {middle} {{ $v1 }}, {{ $v2 }}."),
            values: vec![prose.random.u32(..1000).into(), price.into(), prose.speaker().into()],
        }
    });
    compare(bench, "Line with a plural and a value", 5.0, |prose| {
        let start = format!("{}: {}", prose.speaker(), prose.words(2, 6));
        Sample {
            yarn: format!(r#"{start} [plural value={{0}} one="% gull" other="% gulls"/], {{0}}."#),
            fluent: format!(
                "{start} {{ $v0 ->\n  [one] {{ $v0 }} gull\n *[other] {{ $v0 }} gulls\n }}, {{ $v1 }}."
            ),
            values: vec![prose.random.u32(..200).into(), prose.speaker().into()],
        }
    });
}

fn compare(
    bench: &mut Bench,
    label: &str,
    times: f64,
    mut sample: impl FnMut(&mut Prose) -> Sample,
) {
    let mut prose = Prose::new();
    let samples: Vec<_> = (0..LINES).map(|index| (line_id(index), sample(&mut prose))).collect();
    let fluent_id = |id: &str| id.replace(':', "-");

    let body: String = samples.iter().map(|(id, it)| format!("{} #{id}\n", it.yarn)).collect();
    let mut localizer =
        Localizer::new(compile_text(&format!("title: Start\n---\n{body}===")).unwrap());

    let messages = samples.iter().map(|(id, it)| format!("{} = {}\n", fluent_id(id), it.fluent));
    let mut bundle = FluentBundle::new(vec!["en".parse().unwrap()]);
    bundle.set_use_isolating(false);
    bundle.add_resource(FluentResource::try_new(messages.collect()).unwrap()).unwrap();
    let requests: Vec<_> =
        samples.iter().map(|(id, it)| (fluent_id(id), arguments(&it.values))).collect();
    let (mut out, mut errors) = (String::new(), Vec::new());
    let mut format = |(id, arguments): &(String, FluentArgs<'_>), inspect: &mut dyn FnMut(&str)| {
        out.clear();
        let pattern = bundle.get_message(id).unwrap().value().unwrap();
        bundle.write_pattern(&mut out, pattern, Some(arguments), &mut errors).unwrap();
        inspect(&out);
    };

    for ((id, sample), request) in samples.iter().zip(&requests) {
        format(request, &mut |theirs| {
            assert_eq!(localizer.line(id, &sample.values).unwrap().text(), theirs)
        });
    }
    let ours = Work::new("ours", LINES, || {
        for (id, sample) in &samples {
            black_box(localizer.line(id, &sample.values).unwrap().text());
        }
    });
    let theirs = Work::new("fluent-bundle", LINES, || {
        requests.iter().for_each(|it| format(it, &mut |text| _ = black_box(text)))
    });
    bench.compare(label, Target::Faster(times), ours, theirs);
}

fn arguments(values: &[Value]) -> FluentArgs<'static> {
    let named = ["v0", "v1", "v2"].into_iter().zip(values).map(|(name, value)| match value {
        Value::Number(number) => (name, FluentValue::from(*number)),
        other => (name, other.to_string().into()),
    });
    named.collect()
}
