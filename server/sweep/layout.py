"""The names of the files in a run's folder, and in each episode's."""

RUN_RECORD = "run.json"
LOCK = "sweep.pid"
EPISODES = "episodes"

EPISODE_RECORD = "episode.json"
SCORE = "score.json"
CALL_LOG = "calls.jsonl"
AGENT_LOG = "agent.log"
SERVER_LOG = "server.log"
PROMPT = "prompt.txt"
HISTORY = "history.jsonl"
HOME = "home"
