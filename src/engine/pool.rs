//! The one pool of threads, and the queue that hands its results back in order.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use crate::basics::guard;
use crate::basics::trouble::Trouble;

/// How long [`Queue::next`] waits, which is how soon its caller notices a deadline.
const TICK: Duration = Duration::from_millis(20);

type Job<'a, W> = Box<dyn FnOnce(&mut W) + Send + 'a>;

/// Threads that each hold a worker `W` for as long as the pool lasts, so that what a worker has
/// started, such as a fork server, serves one job after another.
pub struct Pool<'a, W> {
    jobs: mpsc::Sender<Job<'a, W>>,
    size: usize,
}

impl<'a, W> Pool<'a, W> {
    /// Gives `body` a pool of `size` threads, each with a worker that it has made by `hire`.
    pub fn with<R>(
        size: usize,
        hire: impl Fn() -> W + Sync,
        body: impl FnOnce(&Self) -> Result<R, Trouble>,
    ) -> Result<R, Trouble> {
        let (jobs, waiting) = mpsc::channel::<Job<'a, W>>();
        let waiting = Mutex::new(waiting);
        let work = || {
            let mut worker = hire();
            std::iter::from_fn(|| waiting.lock().ok()?.recv().ok())
                .for_each(|job| job(&mut worker));
        };
        thread::scope(|scope| {
            // Made here so that it is dropped, and the threads end, before the scope waits.
            let pool = Self { jobs, size };
            for _ in 0..size {
                let refusal = |error| Trouble::Unable(format!("cannot start a thread: {error}"));
                thread::Builder::new().spawn_scoped(scope, work).map_err(refusal)?;
            }
            body(&pool)
        })
    }

    pub fn queue<T>(&self) -> Queue<'_, 'a, W, T> {
        let (finish, finished) = mpsc::channel();
        Queue {
            pool: self,
            finish,
            finished,
            early: BTreeMap::new(),
            reserved: 0,
            delivered: 0,
            running: 0,
        }
    }

    /// Does `work` on each of `items`, and gives `take` the results in order, until it refuses one.
    pub fn map_in_order<I: Send + 'a, T: Send + 'a>(
        &self,
        mut items: impl Iterator<Item = I>,
        work: impl Fn(&mut W, I) -> Result<T, Trouble> + Clone + Send + 'a,
        mut take: impl FnMut(T) -> bool,
    ) -> Result<(), Trouble> {
        let mut queue = self.queue();
        loop {
            while queue.has_room()
                && let Some(item) = items.next()
            {
                let place = queue.reserve();
                let work = work.clone();
                queue.submit(place, move |worker| work(worker, item));
            }
            if queue.is_idle() || queue.next().transpose()?.is_some_and(|result| !take(result)) {
                return Ok(());
            }
        }
    }
}

/// A job's rank in its queue.
#[derive(PartialEq, Eq)]
pub struct Ticket(usize);

/// Jobs finish in any order, and their results come out in the order of their places. That is
/// why the number of threads changes nothing but the speed.
pub struct Queue<'p, 'a, W, T> {
    pool: &'p Pool<'a, W>,
    finish: mpsc::Sender<(Ticket, Result<T, Trouble>)>,
    finished: mpsc::Receiver<(Ticket, Result<T, Trouble>)>,
    /// Results that are ahead of their turn.
    early: BTreeMap<usize, Result<T, Trouble>>,
    reserved: usize,
    delivered: usize,
    running: usize,
}

impl<'a, W, T: Send + 'a> Queue<'_, 'a, W, T> {
    /// Whether another job would keep a thread busy, and not run too far ahead of a slow one.
    pub fn has_room(&self) -> bool {
        /// More lets threads work on past a slow job; fewer wastes less after a failure.
        const LOOKAHEAD: usize = 48;
        self.running < 2 * self.pool.size
            && self.reserved - self.delivered < LOOKAHEAD * self.pool.size
    }

    pub fn reserve(&mut self) -> Ticket {
        self.reserved += 1;
        Ticket(self.reserved - 1)
    }

    /// Whether every result before `place` has come out.
    pub fn has_reached(&self, place: &Ticket) -> bool {
        place.0 == self.delivered
    }

    pub fn submit(
        &mut self,
        place: Ticket,
        job: impl FnOnce(&mut W) -> Result<T, Trouble> + Send + 'a,
    ) {
        let finish = self.finish.clone();
        let job = Box::new(move |worker: &mut W| {
            let result =
                guard::catch(|| job(worker)).unwrap_or_else(|panic| Err(Trouble::Internal(panic)));
            // Nobody waits for a job that was overtaken.
            let _ = finish.send((place, result));
        });
        self.running += usize::from(self.pool.jobs.send(job).is_ok());
    }

    /// Whether nothing is running, and no result has its turn.
    pub fn is_idle(&self) -> bool {
        self.running == 0 && !self.early.contains_key(&self.delivered)
    }

    /// The result whose turn it is, if it is there after a short wait for any job.
    pub fn next(&mut self) -> Option<Result<T, Trouble>> {
        if !self.early.contains_key(&self.delivered) {
            let (Ticket(place), result) = self.finished.recv_timeout(TICK).ok()?;
            self.running -= 1;
            self.early.insert(place, result);
        }
        self.early.remove(&self.delivered).inspect(|_| self.delivered += 1)
    }

    /// The results that wait behind a place whose job never came.
    pub fn into_rest(self) -> impl Iterator<Item = Result<T, Trouble>> {
        self.early.into_values()
    }
}

/// What `work` makes of each of `items`, in their order. Each thread has a worker from `hire`.
pub fn in_parallel<I: Sync, W, T: Send>(
    jobs: usize,
    items: &[I],
    hire: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &I) -> Result<T, Trouble> + Sync,
) -> Result<Vec<T>, Trouble> {
    let mut results = Vec::new();
    let work = &work;
    Pool::with(jobs, hire, |pool| {
        pool.map_in_order(
            items.iter(),
            move |worker, item| work(worker, item),
            |result| {
                results.push(result);
                true
            },
        )
    })?;
    Ok(results)
}
