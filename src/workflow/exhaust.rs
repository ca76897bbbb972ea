//! Running every input up to a size.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::programs::Needs;
use super::session::{Finished, Session, Settings, oracle_subject};
use super::target::Target;
use super::{Caller, Event};
use crate::basics::shard::Shard;
use crate::basics::verdict::Rejection;
use crate::builtin::Task;
use crate::custom::Bounds;
use crate::engine::Stress;
use crate::grid::{Answer, GridProblem};
use crate::problem::{Census, Extent, Problem};
use crate::process::machine;
use crate::store::runs::RunFolder;

#[derive(Clone, Copy)]
pub struct SweepRequest<'a> {
    /// Without one, the sweep is the largest that takes a moment.
    pub max_size: Option<usize>,
    pub jobs: Option<usize>,
    pub shard: Shard,
    pub caller: Caller<'a>,
}

/// How a built-in problem's own solvers came out.
pub struct Swept {
    pub censuses: BTreeMap<Extent, Census>,
    /// What the problem calls one step of an answer.
    pub step: &'static str,
    /// The first objection of the oracle, and its input.
    pub failure: Option<(Rejection, Vec<u8>)>,
}

impl SweepRequest<'_> {
    /// Tests the solution of `target` on the inputs of its format.
    pub fn of_format(self, target: &Target, out: &Path) -> anyhow::Result<Finished> {
        let folder = RunFolder::create(out, "exhaust")?;
        let settings =
            Settings { needs: Needs::Judges, is_patient: true, jobs: self.jobs, ..Settings::USUAL };
        let (session, mut results) = Session::start(target, settings, self.caller)?;
        let parts = || {
            let custom = session.custom.as_ref()?;
            Some((custom, custom.sources().format.as_ref()?, session.subject(custom)?))
        };
        let (custom, format, subject) = parts().context("exhaust needs --format")?;
        let scope = Bounds::new(format, self.max_size).context(
            "there are too many inputs to run them all; give a lower --max-size, or use `stress`",
        )?;
        results.report.shard = self.shard;
        results.report.setup.max_size = self.max_size;
        results.report.notes.push(scope.to_string());
        self.caller.tell(Event::Sweeping(&scope.to_string()));

        let mut sweep = scope.sweep(self.shard);
        let stress = session.stress(custom, &subject);
        let result = session
            .track(&stress, Some(sweep.inputs), |observer| stress.run(&mut sweep, observer))?;
        session.record(custom, result, 0, &mut results);
        Ok(session.close(results, Ok(Some(folder))))
    }
}

impl Task for SweepRequest<'_> {
    type Output = anyhow::Result<Swept>;

    fn on<A: Answer>(self, problem: &'static GridProblem<A>) -> Self::Output {
        let mut sweep = problem.inputs.sweep(self.max_size, self.shard)?;
        let subject = oracle_subject(problem);
        // The grids come smallest first, so there is nothing to shrink.
        let stress = Stress {
            jobs: self.jobs.unwrap_or_else(machine::cores),
            shrink_time: Duration::ZERO,
            ..Stress::new(problem, &subject, self.caller.stop)
        };
        let result = self.caller.tracking(problem.name, None, Some(sweep.inputs), |observer| {
            stress.run(&mut sweep, observer)
        })?;
        let failure =
            result.failure().map(|it| (it.fault.rejection.clone(), problem.print(&it.input)));
        Ok(Swept { censuses: sweep.censuses, step: problem.steps.name, failure })
    }
}
