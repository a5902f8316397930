import family


class Subject(family.Subject):
    def hello(self, profile, claims):
        return {"name": "echo", "version": "1", "claims": ["all"]}

    def begin(self, world):
        pass

    def echo(self, step, args):
        return step.mirror(args)
