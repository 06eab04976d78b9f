"""A sampled job on a server that needs a header, and its revision."""

from rigs.pictures import write_classes
from tests.core.outgoing.web_server import web_server


def test_a_revision_downloads_nothing_again_and_no_header_is_shown(service, client, tmp_path):
    write_classes(tmp_path, per_class=12)
    files = {f"/{it.parent.name}/{it.name}": it.read_bytes() for it in tmp_path.glob("*/*.png")}
    table = "image,label\n" + "".join(f"{path[1:]},{path.split('/')[1]}\n" for path in files)
    with web_server(files | {"/labels.csv": table.encode()}) as server:
        dataset = {"uri": f"{server.url}/labels.csv", "headers": {"X-Token": "sesame"}, "sample": 8}
        first = client.submit(dataset, budget=4).id
        client.wait(first)
        taught = client.job(first).result.teaching_set[0]
        second = client.revise(first, confirm=[taught.id], keep=True).id
        client.wait(second)

    assert [headers["X-Token"] for _, headers, _ in server.requests] == ["sesame"] * 17
    assert client.job(second).result.dataset.sample.total_images == 24
    assert client.export(second, "labels").count(b".png") == 24
    shown = [client.job(first), client.job(second), *client.jobs(), *service.log_lines()]
    assert "sesame" not in repr(shown)
