//! One router for each thread, so that a small query allocates only its result.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rookpath::Router;

/// A router's memory grows with what a search touches, so time bounds it. After a longer search
/// the memory goes back, and taking it again costs little beside such a search.
const LONGEST_KEPT: Duration = Duration::from_millis(100);

thread_local! {
    static ROUTER: RefCell<Router> = RefCell::default();
}

pub fn with_router<T>(search: impl FnOnce(&mut Router) -> T) -> T {
    ROUTER.with_borrow_mut(|router| {
        let began = Instant::now();
        let answer = search(router);
        if began.elapsed() > LONGEST_KEPT {
            *router = Router::new();
        }
        answer
    })
}
