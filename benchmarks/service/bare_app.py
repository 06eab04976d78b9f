"""The baseline: the least that a Flask route can do."""

from flask import Flask

app = Flask(__name__)


@app.get("/jobs/<job_id>")
def show(job_id):
    return {"id": job_id}
