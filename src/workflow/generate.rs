//! Making one case, for `gen`.

use anyhow::bail;

use crate::basics::choices::Choices;
use crate::custom::{self, Custom};
use crate::format::{self, Generable, Recipe};
use crate::grid::family::CaseId;
use crate::grid::{Answer, GridProblem};
use crate::problem::Problem;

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

    pub fn text(&self, format: &Generable) -> anyhow::Result<Generated> {
        let recipe = match self.id {
            Some(id) => Custom::of_format(format.clone()).recipe(id).map_err(anyhow::Error::msg)?,
            None => {
                let mut choices = Choices::seeded(self.seed, u64::MAX);
                let limit = format.size_limit().unwrap_or(1);
                let any = choices.pick(&format::families(format));
                let size = self.size.unwrap_or(choices.edgy(limit)).min(limit);
                let family = self.family.map_or(Ok(any), |name| format::family(format, name))?;
                custom::Recipe::Generated(Recipe::new(family, size, self.seed))
            }
        };
        let text = match &recipe {
            custom::Recipe::Generated(recipe) => format.print(&format.generate(recipe)),
            custom::Recipe::Listed { text, .. } => text.bytes().to_vec(),
            _ => bail!("{recipe} is not a case of the format"),
        };
        Ok(Generated { id: recipe.to_string(), text })
    }
}
