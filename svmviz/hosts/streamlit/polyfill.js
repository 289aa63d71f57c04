/** Streamlit calls an iterator's `toArray` as it loads, which Safari lacks before 18.4. */

{
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  /** @this {Iterable<unknown>} */
  const value = function () {
    return [...this];
  };
  if (!iterators.toArray) Object.defineProperty(iterators, "toArray", { value, writable: true, configurable: true });
}
