//! Making the inputs that grow step by step, as the validator allows.

use super::CustomJury;
use crate::basics::trouble::Trouble;
use crate::custom::Custom;
use crate::custom::Text;
use crate::custom::inputs::recipe::Growth;
use crate::custom::inputs::text::TextMaker;
use crate::format::{Grower, MIXED, Recipe};
use crate::problem::Cancelled;

/// Fewer run the solution on inputs that are much alike. More leave it few of each size.
const STEPS_PER_STAGE: usize = 12;

/// The growth that was last asked for. Its next stage goes on from there, and not from the start.
pub struct Sapling<'a> {
    growth: Growth,
    grower: Grower<'a>,
}

impl Custom {
    /// Whether the validator refuses most fresh inputs that are not tiny. It is asked about the
    /// same ones in every run, so that the cases depend on neither the jobs nor the shard.
    pub(in crate::custom) fn needs_growing(&self) -> bool {
        /// More tell it more surely, and delay the run.
        const SIZES: [usize; 12] = [6, 6, 8, 8, 12, 12, 20, 20, 30, 30, 50, 50];
        let Some(TextMaker { format, .. }) = self.generating_format() else { return false };
        *self.records.needs_growing.get_or_init(|| {
            let Some(mut validator) = CustomJury::new(self).validator else { return false };
            let is_refused = |(size, seed): (usize, u64)| {
                let input =
                    format.generate(&Recipe::new(MIXED, size.min(self.options.max_size), seed));
                let is_valid =
                    validator.accepts(&format.print(&input), &self.judges().rules, &|| false);
                Some(usize::from(!is_valid.ok()?))
            };
            let refused: Option<usize> = SIZES.into_iter().zip(0..).map(is_refused).sum();
            format.size_limit().is_some() && refused > Some(SIZES.len() / 2)
        })
    }
}

impl<'a> CustomJury<'a> {
    pub(super) fn grow(
        &mut self,
        growth: Growth,
        maker: TextMaker<'a>,
        cancelled: Cancelled<'_>,
    ) -> Result<Text, Trouble> {
        let problem = self.problem;
        let Some(validator) = &mut self.validator else { return Err(Trouble::Unfit) };
        let known = self
            .sapling
            .take()
            .filter(|it| it.growth.seed == growth.seed && it.growth.stage <= growth.stage);
        let mut sapling = known.unwrap_or_else(|| {
            // One more than there are samples, so that some start from nothing.
            let samples = &problem.sources().samples;
            let sample = samples.get((growth.seed % (samples.len() as u64 + 1)) as usize);
            let start = sample.and_then(|sample| maker.table(sample));
            let grower = Grower::new(maker.format, start, problem.options.max_size, growth.seed);
            Sapling { growth: Growth { stage: 0, ..growth }, grower }
        });
        for _ in 0..(growth.stage - sapling.growth.stage) * STEPS_PER_STAGE {
            if cancelled() {
                return Err(Trouble::Cancelled);
            }
            sapling.grower.step(|input| {
                validator.accepts(&maker.format.print(input), &problem.judges().rules, cancelled)
            })?;
        }
        let input = sapling.grower.best().map(|input| maker.text(input));
        self.sapling = Some(Sapling { growth, ..sapling });
        input.ok_or(Trouble::Unfit)
    }
}
