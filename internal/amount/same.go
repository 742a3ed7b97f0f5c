package amount

// AllSame is the warning for an objective under which it makes no difference which
// solution is chosen.
const AllSame = "every solution earns the same, so the first one found is optimal"
