/** @param {unknown} _surface */
export function wireFigureSaving(_surface) {}
