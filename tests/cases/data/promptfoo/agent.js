module.exports = class {
  id() { return "agent"; }
  async callApi(prompt) {
    if (prompt.includes("crash")) return { error: "the warehouse is down" };
    if (prompt.includes("region")) return { output: { rows: [{ region: "EMEA", revenue: 482135.5 }] } };
    return { output: "There are 20 open tickets." };
  }
};
