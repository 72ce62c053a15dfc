//! Copy-on-write storage for the large parts of a level.

use std::{
    mem,
    ops::{Deref, DerefMut},
    ptr,
    sync::Arc,
};

/// A value whose clones use the same memory, once it has been [shared](Self::share).
///
/// With a plain [`Arc`], every write while carving would cost an atomic operation.
#[derive(Clone, Debug)]
pub(crate) enum CopyOnWrite<T> {
    Owned(T),
    Shared(Arc<T>),
}

impl<T: Clone + Default> CopyOnWrite<T> {
    pub(crate) fn share(&mut self) {
        if let Self::Owned(value) = self {
            *self = Self::Shared(Arc::new(mem::take(value)));
        }
    }

    /// Takes the value over, or copies it if a clone still uses it.
    #[cold]
    fn unshare(&mut self) -> &mut T {
        if let Self::Shared(value) = self {
            *self = Self::Owned(Arc::unwrap_or_clone(mem::take(value)));
        }
        self
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Owned(value) => value,
            Self::Shared(value) => value,
        }
    }
}

impl<T: Clone + Default> DerefMut for CopyOnWrite<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::Owned(value) => value,
            shared => shared.unshare(),
        }
    }
}

impl<T: PartialEq> PartialEq for CopyOnWrite<T> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq::<T>(&**self, &**other) || **self == **other
    }
}

impl<T: Eq> Eq for CopyOnWrite<T> {}

#[cfg(test)]
mod tests {
    use super::CopyOnWrite;

    #[test]
    fn clones_share_memory_until_one_is_written() {
        let mut first = CopyOnWrite::Owned(vec![1, 2]);
        first.share();
        let mut second = first.clone();
        assert_eq!(first.as_ptr(), second.as_ptr());
        second[0] = 9;
        assert_eq!((&first[..], &second[..]), (&[1, 2][..], &[9, 2][..]));
        let before = first.as_ptr();
        first[1] = 7;
        assert_eq!(first.as_ptr(), before, "the last owner copies nothing");
    }
}
