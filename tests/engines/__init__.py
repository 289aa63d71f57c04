"""A package, so that its files may share their names with tests in other folders."""
