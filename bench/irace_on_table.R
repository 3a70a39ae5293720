# Races the columns of a table with irace, once for each seed. Prints the winner's column and the runs.
# Usage: Rscript irace_on_table.R TABLE BUDGET TEST SEEDS defaults|race [RUNNER]
options(warn = -1)
suppressMessages(library(irace))
arguments <- commandArgs(TRUE)
costs <- as.matrix(read.csv(arguments[1], row.names = 1))
count <- ncol(costs)
parameters <- readParameters(text = sprintf('id "--id=" c (%s)', paste(1:count, collapse = ",")))
candidates <- tempfile()
writeLines(c("id", 1:count), candidates)
for (seed in seq_len(as.integer(arguments[4]))) {
  runs <- 0
  look_up <- function(experiment, scenario) {
    runs <<- runs + 1
    list(cost = costs[as.integer(experiment$instance), as.integer(experiment$configuration$id)])
  }
  scenario <- list(
    targetRunner = if (length(arguments) > 5) arguments[6] else look_up,
    instances = as.character(seq_len(nrow(costs))), configurationsFile = candidates,
    maxExperiments = as.integer(arguments[2]),
    testType = arguments[3], deterministic = TRUE, seed = seed, logFile = "", quiet = TRUE)
  if (arguments[5] == "race") {
    # One plain race among exactly these candidates, which suits a fixed list better.
    scenario <- c(scenario, nbConfigurations = count, nbIterations = 1, elitist = FALSE)
  }
  began <- Sys.time()
  log <- capture.output(best <- irace(c(scenario, list(parameters = parameters))))
  cat(best$id[1], runs, as.numeric(Sys.time() - began, units = "secs"), "\n")
}
