# The graded assignment: see docs/assignment.md. Paths are relative to the top of the repository.

GRADING = PYTHONPATH=../book/_ext "$(CURDIR)/$(PY)" -m grading

.PHONY: assignment grades

assignment: .venv/.assignment  ## Make the students' copy of the graded assignment
	@cd assignment && $(GRADING) assignment

grades: .venv/.assignment  ## Autograde the submissions, with feedback and marks. Takes ZIP= and SHEET=
	@cd assignment && $(GRADING) grades $(if $(filter yes,$(UNCONFINED)),--unconfined) \
		--zip="$$ZIP" --sheet="$$SHEET" --column="$$COLUMN"

.venv/.assignment: assignment/requirements.txt .venv/.book
	$(PY) -m pip install --quiet -r requirements.txt -r assignment/requirements.txt
	touch $@
