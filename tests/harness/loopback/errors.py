"""Discord's error answers."""

CODES = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20009: (400, "Explicit content cannot be sent to the desired recipient(s)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON"),
    60003: (403, "Two factor is required for this operation"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    def __init__(self, code=0, *, status=None, detail=None):
        usual_status, text = CODES.get(code, (500, f"HTTP {status}"))
        super().__init__(f"{text}: {detail}" if detail else text)
        self.status = status or usual_status
        self.body = {"code": code, "message": str(self)}
        self.headers = {}


class RateLimited(ApiError):
    def __init__(self, retry_after, *, scope="user", code=0):
        super().__init__(code, status=429)
        self.body |= {"retry_after": round(retry_after + 0.001, 3), "global": scope == "global"}
        self.headers = {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"
