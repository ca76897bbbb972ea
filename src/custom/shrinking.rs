//! The passes that shrink a failure of a user's problem.

use std::time::{Duration, Instant};

use super::{Custom, Recipe, Text};
use crate::basics::choices::Choices;
use crate::format::shrink::{self, Bench, Occasion, Shrinker};
use crate::format::{Format, Generable, Rigour, Table};
use crate::problem::{Candidate, Pass, Stage, Trial};

type Attempts<'a> = &'a mut dyn Trial<Text, Recipe>;

pub fn passes(problem: &Custom) -> Vec<Pass<'_, Text, Recipe>> {
    let regenerate = Pass {
        name: "looking for a shorter generated input",
        stage: Stage::Escaping,
        run: Box::new(|trial: Attempts<'_>| generate_more(problem, trial)),
    };
    let of_format = shrink::PASSES.iter().map(|pass| Pass {
        name: pass.name,
        stage: match pass.occasion {
            Occasion::AtFirst => Stage::Opening,
            Occasion::Always => Stage::Reducing,
            Occasion::WhenStuck => Stage::Escaping,
            Occasion::AtLast => Stage::Proving,
        },
        run: Box::new(move |trial: Attempts<'_>| run(problem, pass, trial)),
    });
    of_format.chain(problem.generator.is_some().then_some(regenerate)).collect()
}

fn run(problem: &Custom, pass: &shrink::Pass, trial: Attempts<'_>) {
    let guessed = || Some(&problem.guess_for(&trial.best(), &|| trial.is_over())?.format);
    let fits = |format: &&Generable| {
        problem.given_format().is_some()
            || format.read(trial.best().bytes(), Rigour::Lenient).is_ok()
    };
    let Some(format) = problem.known_format().filter(fits).or_else(guessed) else { return };
    // The true format may have shorter inputs than a guessed one, so nothing can be proved.
    if pass.occasion == Occasion::AtLast && problem.guess().is_some() {
        return;
    }
    let Ok(best) = format.read(trial.best().bytes(), Rigour::Lenient) else { return };
    let origin =
        if let Some(&Recipe::Generated(recipe)) = trial.origin() { Some(recipe) } else { None };
    (pass.run)(&mut Shrinker { format, bench: &mut Texts { format, trial }, best, origin });
}

/// Where edits have left the input large, goes on generating for a moment, and keeps the shortest
/// input that fails.
fn generate_more(problem: &Custom, trial: Attempts<'_>) {
    /// Longer finds a shorter input now and then, and makes everyone wait.
    const TIME: Duration = Duration::from_millis(1500);
    const READABLE_TOKENS: usize = 20;
    let is_small = trial.best().is_derived && trial.best().extent().size() <= READABLE_TOKENS;
    let (Some(generator), Some(Recipe::Invoked(origin)), false) =
        (&problem.generator, trial.origin(), is_small)
    else {
        return;
    };
    let (started, origin, runs) = (Instant::now(), u64::from(origin.seed), trial.spare_runs());
    // Each round has seeds of its own, so it does not matter how many the last drew in vain.
    for round in 1.. {
        let invocations =
            generator.invocations(Choices::seeded(origin, round)).take(runs as usize / 2);
        let in_time = invocations.take_while(|_| started.elapsed() < TIME);
        if !trial.first(&mut in_time.map(Recipe::Invoked).map(Candidate::Recipe)) {
            break;
        }
    }
}

/// The engine's trials, in the format's terms.
struct Texts<'a> {
    format: &'a Format,
    trial: Attempts<'a>,
}

impl Bench for Texts<'_> {
    fn first(&mut self, inputs: &mut dyn Iterator<Item = Table>) -> Option<Table> {
        let mut texts = inputs.map(|input| Candidate::Input(Text::derived(self.format, &input)));
        let best = self.trial.first(&mut texts).then(|| self.trial.best())?;
        self.format.read(best.bytes(), Rigour::Strict).ok()
    }

    fn is_over(&self) -> bool {
        self.trial.is_over()
    }

    fn spare_runs(&self) -> usize {
        self.trial.spare_runs() as usize
    }

    fn declare_smallest(&mut self) {
        self.trial.declare_smallest();
    }
}
