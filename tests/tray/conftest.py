from importlib.util import find_spec

# These import libraries of the extra `test-slow`, which `make test` does not install.
_LIBRARIES = {"test_fields.py": "magpylib", "test_model.py": "trimesh"}
collect_ignore = [module for module, library in _LIBRARIES.items() if not find_spec(library)]
