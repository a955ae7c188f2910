// Counts how many commands begin with each start.
function shorten(commands, least) {
  const counts = new Map();
  for (const command of commands) {
    for (let length = 1; length <= command.length; length++) {
      const start = command.slice(0, length);
      counts.set(start, (counts.get(start) ?? 0) + 1);
    }
  }
  return commands.map((command) => {
    let length = least;
    while (length < command.length && counts.get(command.slice(0, length)) > 1) length++;
    return command.slice(0, length);
  });
}
