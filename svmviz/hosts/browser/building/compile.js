// Run by Node: has Pyodide turn every .py file in the folder `source` into bytecode beside it.
// Only the Python that will run the bytecode can make it.

const PROGRAM = `
import pathlib, py_compile
for path in pathlib.Path("/source").rglob("*.py"):
    level, *name = path.relative_to("/source").parts
    py_compile.compile(
        str(path), f"{path}c", "/".join(name), doraise=True, optimize=int(level),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`;

const runtime = "./runtime/pyodide.mjs";
const pyodide = await (await import(runtime)).loadPyodide();
pyodide.mountNodeFS("/source", "source");
pyodide.runPython(PROGRAM);

export {};
