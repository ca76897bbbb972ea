//! The passes that shrink a failure of a user's problem.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Custom, Recipe, Text};
use crate::basics::choices::Choices;
use crate::basics::shrinking::{BoxedPass, Candidate, Stage, Trial};
use crate::format::shrink::{PASSES, Shrinker, TablePass};
use crate::format::{self, Format, Generable, Rigour, Table};

type Attempts<'a> = &'a mut dyn Trial<Text, Recipe>;

pub fn passes(problem: &Custom) -> Vec<BoxedPass<'_, Text, Recipe>> {
    let mut passes = Vec::new();
    for pass in PASSES {
        passes.push(BoxedPass::new(
            pass.name,
            pass.stage,
            Box::new(move |trial| run(problem, pass, trial)),
        ));
    }
    if problem.generator.is_some() {
        passes.push(BoxedPass::new(
            "looking for a shorter generated input",
            Stage::Escaping,
            Box::new(|trial| generate_more(problem, trial)),
        ));
    }
    passes
}

fn run(problem: &Custom, pass: TablePass, trial: Attempts<'_>) {
    let guessed = || Some(&problem.guess_for(&trial.best(), &|| trial.is_over())?.format);
    let fits = |format: &&Generable| {
        problem.given_format().is_some()
            || format.read(trial.best().bytes(), Rigour::Lenient).is_ok()
    };
    let Some(format) = problem.known_format().filter(fits).or_else(guessed) else { return };
    // The true format may have shorter inputs than a guessed one, so nothing can be proved.
    if pass.stage == Stage::Proving && problem.guess().is_some() {
        return;
    }
    let Ok(best) = format.read(trial.best().bytes(), Rigour::Lenient) else { return };
    (pass.run)(&mut Shrinker::new(format, &mut TableTrial { format, trial, best: Arc::new(best) }));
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
        let invocations = generator.invocations(Choices::seeded(origin, round)).take(runs / 2);
        let in_time = invocations.take_while(|_| started.elapsed() < TIME);
        if !trial.first(&mut in_time.map(Recipe::Invoked).map(Candidate::Recipe)) {
            break;
        }
    }
}

/// The engine's trial of texts, in the format's terms.
struct TableTrial<'a> {
    format: &'a Format,
    trial: Attempts<'a>,
    best: Arc<Table>,
}

impl Trial<Table, format::Recipe> for TableTrial<'_> {
    fn best(&self) -> Arc<Table> {
        Arc::clone(&self.best)
    }

    fn origin(&self) -> Option<&format::Recipe> {
        match self.trial.origin()? {
            Recipe::Generated(recipe) => Some(recipe),
            _ => None,
        }
    }

    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Candidate<Table, format::Recipe>>,
    ) -> bool {
        let mut texts = candidates.map(|candidate| match candidate {
            Candidate::Input(table) => Candidate::Input(Text::derived(self.format, &table)),
            Candidate::Recipe(recipe) => Candidate::Recipe(Recipe::Generated(recipe)),
        });
        if self.trial.first(&mut texts)
            && let Ok(best) = self.format.read(self.trial.best().bytes(), Rigour::Strict)
        {
            self.best = Arc::new(best);
            return true;
        }
        false
    }

    fn is_over(&self) -> bool {
        self.trial.is_over()
    }

    fn spare_runs(&self) -> usize {
        self.trial.spare_runs()
    }

    fn declare_smallest(&mut self) {
        self.trial.declare_smallest();
    }
}
