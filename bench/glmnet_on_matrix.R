# Usage: FOLDER ROWS COLUMNS LAMBDA THRESHOLD STEPS
# Fits the CSC matrix in FOLDER along a path of STEPS. Prints the seconds, and then the weights.
suppressMessages(library(glmnet))
words <- commandArgs(TRUE)
numbers <- as.numeric(words[-1])
part <- function(name, kind, count) readBin(file.path(words[1], name), kind, count)
starts <- part("starts", "integer", numbers[2] + 1)
filled <- starts[length(starts)]
rows <- new("dgCMatrix", i = part("rows", "integer", filled), p = starts,
            x = part("values", "double", filled), Dim = as.integer(numbers[1:2]))
labels <- factor(part("labels", "double", numbers[1]))
glmnet.control(thresh = numbers[4], maxit = 1e7)
solve <- function() glmnet(rows, labels, "binomial", lambda = numbers[3] * 10^((numbers[5] - 1):0),
                           standardize = FALSE, intercept = FALSE)
times <- c()
while (length(times) < 3 && sum(times) < 1) times <- c(times, system.time(fitted <- solve())[["elapsed"]])
cat(sprintf("%.17g", c(min(times), fitted$beta[, ncol(fitted$beta)])), sep = "\n")
