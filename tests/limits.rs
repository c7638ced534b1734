//! Time, memory, output, processes and the scratch folder are measured and limited for each case.

#![cfg(target_os = "linux")]

#[path = "fixtures/process/mod.rs"]
mod acts;
mod support;

use acts::{AMPLE_TIME, expect, field, have_compilers};

#[test]
fn cpu_time_is_compared_with_the_exact_limit() {
    if !have_compilers() {
        return;
    }
    expect("-t 100ms", &[("burn 104", "TLE"), ("burn 100000", "TLE")]);
}

#[test]
fn time_and_memory_are_each_cases_own() {
    if !have_compilers() {
        return;
    }
    let rows = [("burn 100", "AC"), ("touch 40", "AC"), ("nothing", "AC")];
    for run in expect(&format!("{AMPLE_TIME} -j 1"), &rows) {
        let number = |index, name| field(&run, index, name).as_f64().unwrap();
        assert!(number(0, "cpu_ms") >= 100.0 && number(2, "cpu_ms") < 100.0, "{run}");
        assert!(number(1, "memory_kib") >= 39.0 * 1024.0 && number(2, "memory_kib") < 4.0 * 1024.0, "{run}");
    }
}

#[test]
fn the_time_of_children_counts_though_nobody_waits_for_them() {
    if !have_compilers() {
        return;
    }
    expect("-t 100ms", &[("burn-in-children 40", "TLE"), ("burn-in-forgotten-children 90", "TLE")]);
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock_and_called_idle() {
    if !have_compilers() {
        return;
    }
    for run in expect("-t 50ms", &[("sleep", "TLE")]) {
        run.says("idle");
    }
}

#[test]
fn the_limit_is_on_resident_memory() {
    if !have_compilers() {
        return;
    }
    let rows = [("touch 40", "MLE"), ("touch 16", "AC"), ("reserve 1024", "AC"), ("assert", "RE")];
    expect(&format!("{AMPLE_TIME} -m 32MiB"), &rows);
    expect(&format!("{AMPLE_TIME} -m 4MiB"), &[("nothing", "AC"), ("touch 5", "MLE")]);
}

#[test]
fn memory_is_summed_over_children_and_memory_files_and_shared_pages_count_once() {
    if !have_compilers() {
        return;
    }
    let rows = [
        ("touch-in-children 12", "MLE"),
        ("fill-memfd 40", "MLE"),
        ("share-with-children 16", "AC"),
        ("share-with-vfork 18", "AC"),
    ];
    expect(&format!("{AMPLE_TIME} -m 32MiB"), &rows);
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    if !have_compilers() {
        return;
    }
    expect(&format!("{AMPLE_TIME} -m 128MiB"), &[("recurse 100", "AC"), ("recurse 100000", "MLE")]);
}

#[test]
fn the_judges_own_memory_is_not_charged() {
    if !have_compilers() {
        return;
    }
    let project = acts::project(&["nothing"]);
    project
        .write("text/large.in", format!("nothing\n{}", " ".repeat(48 << 20)))
        .write("text/large.ans", "ok");
    project.report(&acts::plain(&format!("{AMPLE_TIME} -m 24MiB"))).gives("AC AC");
}

#[test]
fn output_is_limited_to_the_byte() {
    if !have_compilers() {
        return;
    }
    let flags = format!("{AMPLE_TIME} --output-limit 256KiB");
    expect(&flags, &[("flood", "OLE")]);
    // Three more bytes follow: `ok` and a line end.
    acts::project(&["print 262141", "print 262142"]).report(&acts::plain(&flags)).gives("AC OLE");
}

#[test]
fn processes_and_threads_are_limited() {
    if !have_compilers() {
        return;
    }
    expect(AMPLE_TIME, &[("children 63", "AC"), ("children 64", "RE"), ("threads 50", "AC")]);
}

#[test]
fn the_scratch_folder_is_limited() {
    if !have_compilers() {
        return;
    }
    let rows =
        [("fill-file 4", "AC"), ("sparse-file 300", "OLE"), ("sparse-files 100", "OLE"), ("litter", "AC")];
    expect(&format!("{AMPLE_TIME} -j 1"), &rows);
}
