import csv

LIMIT = 100


class Report:
    """Reads rows lazily."""

    def __init__(self, path):
        self.path = path

    def rows(self, skip=0):
        if self.path:
            with open(self.path) as table:
                for number, row in enumerate(csv.reader(table)):
                    # The header is not data.
                    if skip < number < LIMIT:
                        yield row
        else:
            raise ValueError("no path")
