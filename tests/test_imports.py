import grimp

PACKAGES = ("maxgrad", "maxgrad_service", "maxgrad_worker")


def test_no_two_files_import_each_other():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {
        (module, imported)
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
    }

    assert len(imports) > 1000
    assert {(one, other) for one, other in imports if (other, one) in imports} == set()
