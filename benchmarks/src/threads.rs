//! `batch` on two threads, beside what the machine gains from two separate processes.

use std::thread;

use anyhow::{Result, anyhow, ensure};

use crate::maps::{Map, save_pairs};
use crate::process::Program;
use crate::table::summary;
use crate::{Bench, median};

const ROUNDS: usize = 3;

pub fn two_beside_one(bench: &Bench, maps: &[Map]) -> Result<()> {
    let (mut threads, mut processes) = (Vec::new(), Vec::new());
    let (program, file) = (&bench.program, bench.folder.path().join("pairs.csv"));
    for map in maps {
        let run = |program: &Program, threads| {
            let options = format!("--turn-cost 3 --threads {threads}");
            program.run("batch", &[&map.path, &file], &options)
        };
        // Enough pairs for a few seconds at most, judged by a first thousand.
        save_pairs(&map.pairs(1000, bench.options.seed), &file)?;
        let count = 1000 * ((4.0 / run(program, 1)?.seconds) as usize).clamp(2, 100);
        save_pairs(&map.pairs(count, bench.options.seed), &file)?;
        let mut times = [[0.0; ROUNDS]; 3];
        for round in 0..ROUNDS {
            let one = run(program, 1)?;
            let expected = one.output()?;
            let two = run(program, 2)?;
            ensure!(two.output()? == expected, "{}: the answers depend on the threads", map.name);
            let (here, there) = thread::scope(|scope| {
                let there = scope.spawn(|| run(&program.twin(), 1));
                (run(program, 1), there.join().map_err(|_| anyhow!("a run panicked")))
            });
            let each = here?.seconds.max(there??.seconds) / 2.0;
            for (times, seconds) in times.iter_mut().zip([one.seconds, two.seconds, each]) {
                times[round] = seconds;
            }
        }
        let [one, two, each] = times.map(median);
        threads.push(one / two);
        processes.push(one / each);
    }
    println!(
        "\n### Threads\n\nBeside one thread, a whole `rookpath batch --turn-cost 3` is {} as fast on two. \
         Two separate processes get {} from this machine.",
        summary(&threads),
        summary(&processes)
    );
    Ok(())
}
