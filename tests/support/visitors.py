"""Someone who plays through the HTTP interface."""

# By these the server knows a browser from a program.
BROWSER = {
    "User-Agent": "Mozilla/5.0",
    "Origin": "http://gin.example",
    "Sec-Fetch-Site": "same-origin",
}


def sensible_move(view):
    """Knock when allowed, else keep the least deadwood: hands end soon, and either seat can win."""
    if "biggin" in view["legal"]:
        return "biggin"
    if left := view["after_discard"]:
        card = min(left, key=left.get)
        return f"{'knock' if card in view['knocks'] else 'discard'} {card}"
    return view["legal"][-1]


class Visitor:
    """A cookie jar, and in `view` the match that it last played."""

    def __init__(self, server, **options):
        self.http = server.client(**options)
        self.view = None

    @property
    def path(self):
        return f"/api/matches/{self.view['id']}"

    def get(self, path):
        response = self.http.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, body=None, status=201):
        response = self.http.post(path, json=body)
        assert response.status_code == status, response.text
        return response.json()

    def start(self, rules="standard", level="beginner", **more):
        self.view = self.post("/api/matches", {"rules": rules, "level": level, **more})
        return self.view

    def practise(self, hand=1, **body):
        self.view = self.post(f"{self.path}/hands/{hand}/practice", body)
        return self.view

    def send(self, move=None, *, server=None, **more):
        """The response to a move, by default a sensible one; `view` stays as it is."""
        body = {"seq": self.view["seq"], "move": move or sensible_move(self.view), **more}
        return self.http.post(f"{server.url if server else ''}{self.path}/moves", json=body)

    def play(self, *moves, **more):
        for move in moves or [None]:
            response = self.send(move, **more)
            assert response.status_code == 200, response.text
            self.view = response.json()
        return self.view

    def take_back(self, status=200):
        """The answer, which is the view whether or not a move was taken back."""
        answer = self.post(f"{self.path}/takeback", {"seq": self.view["seq"]}, status)
        self.view = {key: value for key, value in answer.items() if key != "detail"}
        return answer

    def finish_hand(self):
        while self.view["result"] is None:
            self.play()
        return self.view

    def finish_match(self):
        while self.view["legal"]:
            self.play()
        return self.view

    def stored(self):
        """The match as the database has it."""
        return self.get(self.path)


class Friends:
    """Two visitors with a match between them, joined unless `join` is false."""

    def __init__(self, server, rules="standard", *, join=True, names=("North", "South"), **more):
        self.both = self.host, self.joiner = Visitor(server), Visitor(server)
        body = {"rules": rules, "opponent": "friend", "name": names[0], **more}
        self.host.view = self.host.post("/api/matches", body)
        self.link = f"/api/invites/{self.host.view['invite']}"
        if join:
            self.joiner.view = self.joiner.post(self.link, {"name": names[1], "nonce": "j"}, 200)
            self.look()

    def look(self):
        for friend in self.both:
            friend.view = friend.stored()

    @property
    def on_turn(self):
        return next(friend for friend in self.both if friend.view["legal"])

    @property
    def waiting(self):
        return next(friend for friend in self.both if not friend.view["legal"])

    def play(self, *moves, **more):
        self.on_turn.play(*moves, **more)
        self.look()

    def finish_hand(self):
        while self.host.view["result"] is None:
            self.play()

    def finish_match(self):
        while self.host.view["winner"] is None:
            self.play()
