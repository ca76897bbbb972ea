//! The passes that shrink a failure of a user's problem.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::text::TextMaker;
use crate::basics::choices::Choices;
use crate::basics::shrinking::{BoxedPass, Candidate, Stage, Trial};
use crate::custom::trust::Origin;
use crate::custom::{Custom, Recipe, Text};
use crate::format::shrink::{PASSES, Shrinker, TablePass};
use crate::format::{self, Table};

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
    if problem.sources().generator.is_some() {
        passes.push(BoxedPass::new(
            "looking for a shorter generated input",
            Stage::Escaping,
            Box::new(|trial| generate_more(problem, trial)),
        ));
    }
    passes
}

fn run(problem: &Custom, pass: TablePass, trial: Attempts<'_>) {
    let best = trial.best();
    let known = problem.shrinking_format();
    let (maker, table) = match known.and_then(|maker| maker.table(&best)).zip(known) {
        Some((table, maker)) => (maker, table),
        None if problem.sources().format.is_some() => return,
        None => {
            let Some(guess) = problem.guess_for(&best, &|| trial.is_over()) else { return };
            let maker = TextMaker { format: &guess.format, origin: Origin::Guess };
            let Some(table) = maker.table(&best) else { return };
            (maker, table)
        }
    };
    // The true format may have shorter inputs than a guessed one, so nothing can be proved.
    if pass.stage != Stage::Proving || maker.origin == Origin::Format {
        (pass.run)(&mut Shrinker::new(
            maker.format,
            &mut TableTrial { maker, trial, best: Arc::new(table) },
        ));
    }
}

/// Where edits have left the input large, goes on generating for a moment, and keeps the shortest
/// input that fails.
fn generate_more(problem: &Custom, trial: Attempts<'_>) {
    /// Longer finds a shorter input now and then, and makes everyone wait.
    const TIME: Duration = Duration::from_millis(1500);
    const READABLE_TOKENS: usize = 20;
    let is_small =
        problem.trust(&trial.best()).is_made_up && trial.best().extent().size() <= READABLE_TOKENS;
    let (Some(generator), Some(Recipe::Invoked(origin)), false) =
        (&problem.sources().generator, trial.origin(), is_small)
    else {
        return;
    };
    let started = Instant::now();
    let origin = u64::from(origin.seed);
    let runs = trial.spare_runs();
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
    maker: TextMaker<'a>,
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
            Candidate::Input(table) => Candidate::Input(self.maker.text(&table)),
            Candidate::Recipe(recipe) => Candidate::Recipe(Recipe::Generated(recipe)),
        });
        if self.trial.first(&mut texts)
            && let Some(best) = self.maker.table(&self.trial.best())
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
