import grimp


def circles_in(graph):
    found = [
        (module, *way_back)
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if (way_back := graph.find_shortest_chain(imported, module))
    ]
    return sorted(" → ".join(circle) for circle in found)


def test_no_module_imports_itself_through_others():
    """Imports inside functions count too."""
    graph = grimp.build_graph("svmviz", cache_dir=None)
    assert circles_in(graph) == []
    graph.add_import(importer="svmviz.figures.theme", imported="svmviz.figures.plane")
    assert "svmviz.figures.theme → svmviz.figures.plane → svmviz.figures.theme" in circles_in(graph)
