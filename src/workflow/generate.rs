//! Making one case, for `gen`.

use std::sync::Arc;

use anyhow::{Context as _, bail};

use super::Caller;
use super::programs::{BuildOrder, Needs};
use super::target::{OwnProblem, SolutionOptions};
use crate::basics::trouble::Trouble;

use crate::basics::choices::Choices;
use crate::custom::{self, Custom, CustomJury, Options};
use crate::format::{self, Generable, Recipe};
use crate::grid::family::CaseId;
use crate::grid::{Answer, GridProblem};
use crate::problem::{Context, Jury, Problem};

/// Unless there is an `id`, the seed decides what is left open.
pub struct GenRequest<'a> {
    pub id: Option<&'a str>,
    pub family: Option<&'a str>,
    pub size: Option<usize>,
    pub seed: u64,
}

pub struct Generated {
    pub id: String,
    pub text: Vec<u8>,
}

impl GenRequest<'_> {
    /// A grid is best written straight to where it goes, so this gives only its id.
    pub fn grid<A: Answer>(
        &self,
        problem: &'static GridProblem<A>,
    ) -> anyhow::Result<CaseId<A::Cell>> {
        let inputs = &problem.inputs;
        if let Some(id) = self.id {
            return Ok(CaseId::parse(inputs, id)?);
        }
        let mut choices = Choices::seeded(self.seed, 0);
        let family = inputs.families[choices.below(inputs.families.len())].name;
        let size = choices.edgy(inputs.max_size);
        Ok(CaseId::new(
            inputs,
            self.family.unwrap_or(family),
            self.size.unwrap_or(size),
            self.seed,
        )?)
    }

    /// The first case that the `own` problem's validator accepts. The seeds go up from the given
    /// one, and where nearly all are refused, an input is grown.
    pub fn valid_text(&self, own: &OwnProblem, caller: Caller<'_>) -> anyhow::Result<Generated> {
        /// More find a rarer input of the size that was asked for, and take longer to give up.
        const TRIES: u64 = 60;
        const GROWN_STAGE: usize = 16;
        let order = BuildOrder {
            solutions: &[],
            options: &SolutionOptions::default(),
            needs: Needs::Judges,
            explains: false,
        };
        let (_, custom) = order.build_with(own, caller)?;
        let custom = custom.with_options(Options {
            max_size: self.size.unwrap_or(usize::MAX),
            ..custom.options().clone()
        });
        let format = own.format.as_ref().context("--validator needs --format")?;
        let mut ids = Vec::from_iter(self.id.map(str::to_owned));
        if self.id.is_none() {
            for step in 0..TRIES {
                ids.push(
                    Self { seed: self.seed.wrapping_add(step), ..*self }
                        .recipe(format)?
                        .to_string(),
                );
            }
            ids.extend(self.family.is_none().then(|| format!("grown-{GROWN_STAGE}-{}", self.seed)));
        }
        let cancelled = || caller.stop.is_requested();
        let mut jury = CustomJury::new(&custom);
        for id in ids {
            let recipe = custom.recipe(&id).map_err(anyhow::Error::msg)?;
            let made = jury.make(&recipe, &cancelled);
            match made.and_then(|input| jury.admit(Arc::new(input), Context::decisive(&cancelled)))
            {
                Ok(input) => return Ok(Generated { id, text: input.bytes().to_vec() }),
                Err(Trouble::Unfit) => {}
                Err(trouble) => return Err(trouble.into()),
            }
        }
        bail!("no valid input was found: {}", custom.gaps().join("; "))
    }

    pub fn text(&self, format: &Generable) -> anyhow::Result<Generated> {
        let recipe = self.recipe(format)?;
        let text = match &recipe {
            custom::Recipe::Generated(recipe) => format.print(&format.generate(recipe)),
            custom::Recipe::Listed { text, .. } => text.bytes().to_vec(),
            _ => bail!("{recipe} is not a case of the format"),
        };
        Ok(Generated { id: recipe.to_string(), text })
    }

    fn recipe(&self, format: &Generable) -> anyhow::Result<custom::Recipe> {
        if let Some(id) = self.id {
            return Custom::of_format(format.clone()).recipe(id).map_err(anyhow::Error::msg);
        }
        let mut choices = Choices::seeded(self.seed, u64::MAX);
        let limit = format.size_limit().unwrap_or(1);
        let any = choices.pick(&format::families(format));
        let size = self.size.unwrap_or(choices.edgy(limit)).min(limit);
        let family = self.family.map_or(Ok(any), |name| format::family(format, name))?;
        Ok(custom::Recipe::Generated(Recipe::new(family, size, self.seed)))
    }
}
