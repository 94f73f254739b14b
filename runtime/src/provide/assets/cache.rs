//! Loads assets on a thread of its own, and keeps them.

mod store;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, slice, thread};

use self::store::{Job, Store};
use super::{Asset, AssetError, AssetKind, AssetLoader, AssetPath, AssetStatus, FileLoader};

/// Loads each asset once, in the background, within a memory budget. A clone shares it.
///
/// Loading ahead pauses when what has not yet been asked for fills the budget, and goes on as the
/// dialogue does. To make room, the least recently used assets go. An asset's size is known only
/// once it has loaded, so the budget can be passed by that one and by those being waited for.
///
/// ```
/// use yarnspool_runtime::{Asset, AssetCache, AssetKind, AssetPath};
///
/// let cache = AssetCache::new(|file: &str, _| Ok(Asset::from_bytes(file, vec![0; 100])));
/// let path = AssetPath::from_tag("/Game/Voice/Hello")?;
/// while cache.get(&path, AssetKind::SOUND).is_loading() {
///     // Draw a frame.
/// }
/// assert_eq!(cache.get(&path, AssetKind::SOUND).ready().unwrap().path(), "Voice/Hello.ogg");
/// # Ok::<(), yarnspool_runtime::AssetError>(())
/// ```
#[derive(Clone)]
pub struct AssetCache(Arc<Owner>);

/// Ends the thread when the last clone of the cache goes.
struct Owner(Arc<Shared>);

struct Shared {
    loader: Box<dyn AssetLoader>,
    /// Never held while loading.
    state: Mutex<State>,
    has_work: Condvar,
}

struct State {
    store: Store,
    worker: Worker,
}

#[derive(Clone, Copy, PartialEq)]
enum Worker {
    NotStarted,
    Busy,
    Asleep,
    Dismissed,
}

impl AssetCache {
    /// The memory budget of [`new`](Self::new), in bytes.
    pub const DEFAULT_BUDGET: usize = 64 << 20;

    /// A cache with the default budget. Its thread starts when there is first something to load.
    pub fn new(loader: impl AssetLoader + 'static) -> Self {
        Self::with_budget(loader, Self::DEFAULT_BUDGET)
    }

    /// A cache that keeps about `budget` bytes.
    pub fn with_budget(loader: impl AssetLoader + 'static, budget: usize) -> Self {
        let state = Mutex::new(State { store: Store::new(budget), worker: Worker::NotStarted });
        let shared = Shared { loader: Box::new(loader), state, has_work: Condvar::new() };
        Self(Arc::new(Owner(Arc::new(shared))))
    }

    /// The asset at `path`. If it is not there yet, it is loaded before any that were only prepared.
    /// A failure is remembered until the cache is [cleared](Self::clear).
    pub fn get(&self, path: &AssetPath, kind: AssetKind) -> AssetStatus {
        let mut state = self.shared().lock();
        let status = state.store.get(path, kind);
        self.shared().wake(&mut state);
        status
    }

    /// Loads `paths` ahead, in order, in place of those last prepared for this kind.
    pub fn prepare(&self, paths: impl IntoIterator<Item = AssetPath>, kind: AssetKind) {
        // Collected first, since the game's iterator might use the cache.
        let paths: Vec<_> = paths.into_iter().collect();
        let mut plan = self.plan(kind);
        paths.iter().for_each(|path| plan.push(path));
    }

    /// Forgets every asset and failure, for when the files have changed. What was last prepared is
    /// loaded again.
    pub fn clear(&self) {
        let mut state = self.shared().lock();
        state.store.clear();
        self.shared().wake(&mut state);
    }

    /// The total size of the assets that it holds.
    pub fn bytes_held(&self) -> usize {
        self.shared().lock().store.bytes_held()
    }

    /// Whether anything is being loaded, for a loading screen to wait on.
    pub fn is_busy(&self) -> bool {
        self.shared().lock().worker == Worker::Busy
    }

    pub(super) fn plan(&self, kind: AssetKind) -> Plan<'_> {
        self.shared().lock().store.clear_plan(kind);
        Plan { shared: self.shared(), kind }
    }

    fn shared(&self) -> &Arc<Shared> {
        &self.0.0
    }
}

/// Loads through the default [`FileLoader`].
impl Default for AssetCache {
    fn default() -> Self {
        Self::new(FileLoader::default())
    }
}

/// The assets of one kind to load ahead, as they are being listed.
pub(super) struct Plan<'a> {
    shared: &'a Arc<Shared>,
    kind: AssetKind,
}

impl Plan<'_> {
    pub fn push(&mut self, path: &AssetPath) {
        self.push_first_found(slice::from_ref(path));
    }

    /// Each is loaded only if those before it are missing.
    pub fn push_first_found(&mut self, paths: &[AssetPath]) {
        self.shared.lock().store.extend_plan(paths, self.kind);
    }
}

impl Drop for Plan<'_> {
    fn drop(&mut self) {
        self.shared.wake(&mut self.shared.lock());
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        // Not joined, since it may be in the middle of a slow load.
        self.0.lock().worker = Worker::Dismissed;
        self.0.has_work.notify_one();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(self: &Arc<Self>, state: &mut State) {
        if state.worker == Worker::Busy || !state.store.has_work() {
            return;
        }
        if state.worker == Worker::NotStarted {
            let shared = Arc::clone(self);
            let thread = thread::Builder::new().name("yarnspool assets".to_owned());
            if let Err(cause) = thread.spawn(move || shared.work()) {
                return state.store.fail_all(&Arc::new(cause));
            }
        }
        state.worker = Worker::Busy;
        self.has_work.notify_one();
    }

    fn work(&self) {
        let mut state = self.lock();
        while state.worker != Worker::Dismissed {
            if let Some(job) = state.store.next_job() {
                drop(state);
                let outcome = self.load(&job);
                state = self.lock();
                state.store.finish(&job, outcome);
            } else {
                state.worker = Worker::Asleep;
                let woken = self.has_work.wait_while(state, |it| it.worker == Worker::Asleep);
                state = woken.unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    fn load(&self, Job { path, kind, .. }: &Job) -> Result<Asset, AssetError> {
        for file in path.files(*kind) {
            // If a panic ended this thread, every later line would wait for ever.
            let loaded = catch_unwind(AssertUnwindSafe(|| self.loader.load(&file, *kind)));
            match loaded.unwrap_or_else(|_| Err(io::Error::other("the loader panicked"))) {
                Ok(asset) => return Ok(asset),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                Err(cause) => {
                    return Err(AssetError::Unreadable { path: file.into(), cause: cause.into() });
                }
            }
        }
        Err(AssetError::Missing { path: path.as_str().into(), kind: *kind })
    }
}
