//! Text that is parsed at run time. The first two lines after it are its values.

#![no_main]

use yarnspool_runtime::YarnString;
use yarnspool_test_corpus::exercise;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.split('\n');
    let [text, plain, authored] = [(); 3].map(|()| lines.next().unwrap_or("x"));
    let number = plain.parse().unwrap_or(1.0f32);
    let values = [plain.into(), YarnString::markup(authored).into(), number.into()];
    exercise::markup(&yarnspool_fuzz::TABLE, text, &values);
});
