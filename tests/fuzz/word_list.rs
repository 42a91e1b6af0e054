#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rwx::fuzzing::word_list(bytes));
