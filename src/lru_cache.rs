//! A small least-recently-used (LRU) cache. Keys need only `PartialEq`, so a lookup is a linear search.

use std::cell::RefCell;
use std::rc::Rc;

pub struct LruCache<K, V> {
    /// The most recently used entry is last.
    entries: RefCell<Vec<(K, Rc<V>)>>,
    capacity: usize,
}

impl<K: PartialEq + Clone, V> LruCache<K, V> {
    pub fn new(capacity: usize) -> Self {
        LruCache { entries: RefCell::default(), capacity }
    }

    /// The most recently used value whose key satisfies `predicate`.
    pub fn find(&self, predicate: impl Fn(&K) -> bool) -> Option<Rc<V>> {
        let mut entries = self.entries.borrow_mut();
        let index = entries.iter().rposition(|(key, _)| predicate(key))?;
        entries[index..].rotate_left(1);
        entries.last().map(|(_, value)| value.clone())
    }

    /// Evicts the least recently used entry if the cache is full.
    pub fn insert(&self, key: K, value: V) -> Rc<V> {
        let value = Rc::new(value);
        let mut entries = self.entries.borrow_mut();
        if entries.len() >= self.capacity {
            entries.remove(0);
        }
        entries.push((key, value.clone()));
        value
    }

    pub fn retain(&self, predicate: impl Fn(&V) -> bool) {
        self.entries.borrow_mut().retain(|(_, value)| predicate(value));
    }

    pub fn get_or_try_insert_with<E>(&self, key: &K, create_value: impl FnOnce() -> Result<V, E>) -> Result<Rc<V>, E> {
        match self.find(|cached| cached == key) {
            Some(value) => Ok(value),
            None => Ok(self.insert(key.clone(), create_value()?)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_cache_evicts_least_recently_used_entry() {
        let cache = LruCache::new(2);
        let get_value = |key: u8| cache.find(|cached| *cached == key).map(|value| *value);
        cache.insert(1, "one");
        cache.insert(2, "two");
        assert_eq!(get_value(1), Some("one"));
        cache.insert(3, "three");
        assert_eq!([1, 2, 3].map(get_value), [Some("one"), None, Some("three")]);
    }
}
