/**
 * The items that share each key, in their order. Safari has no `Map.groupBy` before 17.4.
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item, place: number) => Key} keyOf
 * @returns {Map<Key, Item[]>}
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  let place = 0;
  for (const item of items) {
    const key = keyOf(item, place++);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
