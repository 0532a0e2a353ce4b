export default { dialect: "sqlite", casing: "snake_case", schema: "./src/store/schema", out: "./migrations" };
