"""The baseline for answers: a Flask route that commits one row as durably as a course does."""

from flask import Flask, request
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert

from maxgrad.settings import Settings
from maxgrad.storage.database import Database

rows = Table(
    "baseline", MetaData(), Column("number", Integer, primary_key=True), Column("answer", Text)
)


def create_app():
    app, database, add = Flask(__name__), Database(Settings()), insert(rows)

    @app.post("/sessions/<session_id>/answers")
    def answer(session_id):
        with database.write() as connection:
            connection.execute(add, {"answer": request.json["answer"]})
        return {"session": {"step": True}}

    return app
