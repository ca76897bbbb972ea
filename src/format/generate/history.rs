//! Wishing for lines that make a collection grow, hover and drain.

use crate::basics::choices::Choices;
use crate::format::build::Slot;
use crate::format::env::Env;
use crate::format::model::{CollectionId, Format, StepId, VariableId};
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::store::{Action, Age, Entry};

/// What a family fixes about the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Waves,
    Hover,
    Finding(Preference),
    Adding(Source),
}

/// Which entry a line finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Any,
    Aged(Age),
    Least,
    Greatest,
}

/// Where an added entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Fresh,
    LastRemoved,
    Earlier,
    First,
}

/// After this many lines that get no nearer to its mark, a collection is taken to be full.
const PATIENCE: usize = 40;

pub struct History {
    habit: Option<Habit>,
    landmark: Option<Int>,
    choices: Choices<'static>,
    /// For each variable: if it is a selector, by how much each alternative changes what is held.
    effects: Vec<Vec<i32>>,
    /// For each variable, the collection whose keys it may ask about.
    keys: Vec<Option<CollectionId>>,
    /// Whether a condition wants a collection empty once its lines are over.
    ends_empty: bool,
    tide: Tide,
    phase: Phase,
}

/// What is held rises to `high`, falls to `low`, and so on.
#[derive(Clone, Copy, Default)]
struct Tide {
    low: usize,
    high: usize,
    is_rising: bool,
    hovers: bool,
    /// The nearest that it has got to its mark, and how many lines ago that was.
    nearest: usize,
    idle: usize,
}

/// The mix of a stretch of lines.
#[derive(Clone, Copy)]
struct Phase {
    lines_left: usize,
    /// Of each alternative, by its place in a cycle.
    weights: [usize; 7],
    /// In sixteenths of the weight of a line that goes with the tide: one that goes against it,
    /// and one that changes nothing.
    against: usize,
    neutral: usize,
    preference: Preference,
    source: Source,
    /// One addition in this many is from the source, and one question is about a known key.
    odds: usize,
}

impl Phase {
    fn draw(habit: Option<Habit>, lines: usize, choices: &mut Choices<'_>) -> Self {
        use Preference::{Aged, Any, Greatest, Least};
        let preference = choices.pick(&[
            Any,
            Any,
            Any,
            Any,
            Aged(Age::Newest),
            Aged(Age::Oldest),
            Least,
            Greatest,
        ]);
        let source =
            choices.pick(&[Source::Fresh, Source::Fresh, Source::LastRemoved, Source::Earlier]);
        let length = choices.any_scale(lines.max(1));
        Self {
            lines_left: choices.pick(&[lines, lines / 2, length]).max(4),
            weights: [(); 7].map(|()| choices.pick(&[1, 1, 1, 2, 4])),
            against: choices.pick(if habit.is_some() {
                &[0, 0, 0, 1, 4]
            } else {
                &[0, 1, 4, 16, 16]
            }),
            neutral: choices.pick(&[0, 1, 4, 8, 16]),
            preference: if let Some(Habit::Finding(fixed)) = habit { fixed } else { preference },
            source: if let Some(Habit::Adding(fixed)) = habit { fixed } else { source },
            odds: choices.pick(if matches!(habit, Some(Habit::Adding(_))) {
                &[1, 1, 2]
            } else {
                &[2, 3, 8]
            }),
        }
    }
}

impl History {
    pub fn new(format: &Format, habit: Option<Habit>, landmark: Option<Int>, seed: u64) -> Self {
        let mut choices = Choices::seeded(seed, u64::MAX);
        let mut effects = vec![Vec::new(); format.variables.len()];
        let mut keys = vec![None; format.variables.len()];
        for step in &format.steps {
            let effect = match step.action {
                _ if !counts(format, step.collection) => 0,
                Action::Add { .. } => 1,
                Action::Find | Action::FindOther => 0,
                Action::Take | Action::Drop(_) => -1,
            };
            for guard in format.outwards(step.site).filter_map(|site| site.guard) {
                let own: &mut Vec<i32> = &mut effects[guard.selector.0];
                own.resize(format[guard.selector].span.high as usize + 1, 0);
                if let Some(own) = own.get_mut(guard.branch) {
                    *own += effect;
                }
            }
            let (Action::Add { .. }, Some(&key)) = (step.action, step.members.first()) else {
                continue;
            };
            for &id in &format[step.site.scope].variables {
                let is_free = format.steps.iter().all(|step| !step.members.contains(&id));
                if is_free
                    && format[id].spelling.is_number()
                    && !format[id].is_size()
                    && format[id].span == format[key].span
                {
                    keys[id.0] = Some(step.collection);
                }
            }
        }
        let phase = Phase::draw(habit, usize::MAX >> 34, &mut choices);
        let ends_empty = format.variables.iter().any(|it| {
            matches!(it.spelling, Spelling::Held(_)) && it.site.guard.is_none() && it.span.high == 0
        });
        Self { habit, landmark, choices, effects, keys, ends_empty, tide: Tide::default(), phase }
    }

    /// The wish for `slot`, if it is an alternative that bears on a collection, or a known key.
    pub fn wish(&mut self, slot: Slot, env: &Env<'_>) -> Option<Int> {
        if !self.effects[slot.variable.0].is_empty() {
            return Some(self.alternative(slot, env) as Int);
        }
        let known = env.store(self.keys[slot.variable.0]?).ever_added();
        if known.is_empty() || !self.choices.one_in(self.phase.odds.min(3)) {
            return None;
        }
        let key = known[known.len() - self.choices.any_scale(known.len())].first()?;
        Some(Int::from(*key) + self.choices.pick(&[-1, 0, 0, 0, 0, 0, 1]))
    }

    fn alternative(&mut self, slot: Slot, env: &Env<'_>) -> usize {
        let format = env.format;
        let stores = env
            .stores()
            .iter()
            .enumerate()
            .filter(|&(index, _)| counts(format, CollectionId(index)));
        let held = stores.map(|(_, store)| store.len()).sum();
        let lines = slot.rows - slot.row;
        if slot.row == 0 {
            self.tide.hovers = self.habit == Some(Habit::Hover)
                || (self.habit != Some(Habit::Waves) && self.choices.one_in(3));
            self.set_marks(held, lines);
            self.turn(held < self.tide.high, held);
        }
        if slot.row == 0 || self.phase.lines_left == 0 {
            self.phase = Phase::draw(self.habit, slot.rows, &mut self.choices);
        }
        self.phase.lines_left -= 1;
        self.follow(held, lines);
        self.draw_alternative(slot.variable, held, lines)
    }

    fn set_marks(&mut self, held: usize, lines: usize) {
        let choices = &mut self.choices;
        let reach = held + (lines * 2 / 3).max(1);
        let somewhere = choices.any_scale(reach);
        let peak = choices.pick(&[reach, held + lines.div_ceil(3), somewhere, somewhere]).max(1);
        let round = match self.landmark.and_then(|it| usize::try_from(it).ok()) {
            Some(landmark) if (1..=held + lines).contains(&landmark) => landmark,
            _ => 1 << peak.ilog2(),
        };
        if self.tide.hovers {
            self.tide.high = round + choices.pick(&[0, 1, 1, 2]);
            self.tide.low =
                round.saturating_sub(choices.pick(&[0, 1, 1, 2])).min(self.tide.high - 1);
        } else {
            self.tide.high = choices.pick(&[peak, peak, round + 1]);
            self.tide.low =
                choices.pick(&[0, 0, 0, 1, round / 4, round / 2]).min(self.tide.high - 1);
        }
    }

    fn turn(&mut self, is_rising: bool, held: usize) {
        self.tide = Tide { is_rising, nearest: held, idle: 0, ..self.tide };
    }

    fn follow(&mut self, held: usize, lines: usize) {
        let Tide { low, high, is_rising, hovers, nearest, idle } = self.tide;
        if if is_rising { held > nearest } else { held < nearest } {
            self.turn(is_rising, held);
        } else {
            self.tide.idle += 1;
        }
        if is_rising && (held >= high || idle > PATIENCE) {
            self.turn(false, held);
        } else if !is_rising && (held <= low || idle > PATIENCE) {
            if !hovers && self.choices.coin() {
                self.set_marks(held, lines);
            }
            self.turn(true, held);
        }
    }

    fn draw_alternative(&mut self, selector: VariableId, held: usize, lines: usize) -> usize {
        let Phase { weights, against, neutral, .. } = self.phase;
        // What a history has broken shows only if something is asked at its end.
        let neutral = if lines <= 2 { 48 } else { neutral };
        let is_rising = self.tide.is_rising;
        let weight = |(branch, &effect): (usize, &i32)| {
            let share = match effect {
                ..0 if self.ends_empty && held >= lines => 16,
                0.. if self.ends_empty
                    && held + 2 * effect as usize > lines - usize::from(effect == 0) =>
                {
                    0
                }
                0 => neutral,
                ..0 if held == 0 => 0,
                _ if (effect > 0) == is_rising => 16,
                _ => against,
            };
            share * weights[branch % weights.len()]
        };
        let effects = &self.effects[selector.0];
        let all: usize = effects.iter().enumerate().map(weight).sum();
        if all == 0 {
            return self.choices.below(effects.len());
        }
        let mut ticket = self.choices.below(all);
        for (branch, weight) in effects.iter().enumerate().map(weight).enumerate() {
            if ticket < weight {
                return branch;
            }
            ticket -= weight;
        }
        0
    }

    pub fn entry(&mut self, id: StepId, env: &Env<'_>) -> Option<Entry> {
        let step = &env.format[id];
        let store = env.store(step.collection);
        let choices = &mut self.choices;
        let entry = if matches!(step.action, Action::Add { .. }) {
            let earlier = store.ever_added();
            let entry = match self.phase.source {
                Source::Fresh => None,
                _ if earlier.is_empty() || !choices.one_in(self.phase.odds) => None,
                Source::LastRemoved => store.last_removed(),
                Source::Earlier => earlier.get(choices.below(earlier.len())),
                Source::First => earlier.first(),
            };
            entry.filter(|entry| store.allows(step.action, entry))
        } else {
            match self.phase.preference {
                _ if step.action == Action::FindOther
                    || (step.action == Action::Find && choices.coin()) =>
                {
                    store.any(choices)
                }
                Preference::Any => store.any(choices),
                Preference::Aged(age) => store.aged(age),
                Preference::Least => store.least(),
                Preference::Greatest => store.greatest(),
            }
        };
        let mut entry = Entry::from_slice(entry?);
        if env.format[step.collection].is_unordered && choices.coin() {
            entry.reverse();
        }
        Some(entry)
    }
}

/// Whether the tide is about `collection`. One that only ever grows would hide the others.
fn counts(format: &Format, collection: CollectionId) -> bool {
    format[collection].shrinks || format.collections.iter().all(|it| !it.shrinks)
}
