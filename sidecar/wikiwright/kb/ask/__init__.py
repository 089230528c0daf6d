"""Answers a question from the wiki, with citations. Start at `workflow.answer_question`."""
