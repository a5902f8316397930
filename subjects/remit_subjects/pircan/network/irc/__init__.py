"""The IRC lobby: the bot, and the server and NickServ that it talks to."""
