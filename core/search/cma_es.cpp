#include "core/search/cma_es.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numeric>

namespace zoo {
namespace {

/// The learning rates, with the tutorial's symbols.
struct CmaRates {
    Eigen::VectorXd weights; ///< Of the better half of the samples, the best first.
    double parents;          ///< μ_eff
    double stepPath;         ///< c_σ
    double damping;          ///< d_σ
    double covariancePath;   ///< c_c
    double rankOne;          ///< c_1
    double rankMu;           ///< c_μ

    CmaRates(double n, int samples, CmaEs::Form form) : weights(samples / 2)
    {
        for (int rank = 0; rank < weights.size(); ++rank)
            weights[rank] = std::log((samples + 1) / 2.0) - std::log(rank + 1.0);
        weights /= weights.sum();
        parents = 1 / weights.squaredNorm();
        stepPath = (parents + 2) / (n + parents + 5);
        damping = 1 + 2 * std::max(0.0, std::sqrt((parents - 1) / (n + 1)) - 1) + stepPath;
        covariancePath = (4 + parents / n) / (n + 4 + 2 * parents / n);
        const double haste = form == CmaEs::Form::Diagonal ? (n + 2) / 3 : 1; // It has less to learn.
        rankOne = std::min(1.0, haste * 2 / ((n + 1.3) * (n + 1.3) + parents));
        rankMu = std::min(0.99 - rankOne,
                          haste * 2 * (parents - 1.75 + 1 / parents) / ((n + 2) * (n + 2) + parents));
    }
};

} // namespace

CmaEs::CmaEs(Eigen::VectorXd mean, const Eigen::VectorXd& deviations, Form form)
    : m_form(form),
      m_mean(std::move(mean)),
      m_stepPath(Eigen::VectorXd::Zero(m_mean.size())),
      m_covariancePath(m_stepPath)
{
    if (form == Form::Full)
        m_covariance = deviations.cwiseAbs2().asDiagonal();
    else
        m_covariance = deviations.cwiseAbs2();
}

Eigen::MatrixXd CmaEs::ask(int samples, Random& random)
{
    Gaussian<double> normal;
    m_normals.resize(m_mean.size(), samples);
    for (double& value : m_normals.reshaped())
        value = normal(random);
    if (m_form == Form::Full)
        m_offsets = m_covariance.llt().matrixL() * m_normals;
    else
        m_offsets = m_covariance.col(0).cwiseSqrt().asDiagonal() * m_normals;
    return (m_stepSize * m_offsets).colwise() + m_mean;
}

void CmaEs::tell(std::span<const double> scores)
{
    const auto n = static_cast<double>(m_mean.size());
    const CmaRates rates(n, static_cast<int>(scores.size()), m_form);
    std::vector<int> best(scores.size());
    std::iota(best.begin(), best.end(), 0);
    std::ranges::stable_sort(best, std::greater(), [&](int sample) { return scores[sample]; });
    best.resize(rates.weights.size());
    const Eigen::MatrixXd chosen = m_offsets(Eigen::indexing::all, best);
    const Eigen::VectorXd move = chosen * rates.weights;
    m_mean += m_stepSize * move;

    const auto follow = [&](Eigen::VectorXd& path, double rate, const Eigen::VectorXd& latest) {
        path = (1 - rate) * path + std::sqrt(rate * (2 - rate) * rates.parents) * latest;
    };
    follow(m_stepPath, rates.stepPath, m_normals(Eigen::indexing::all, best) * rates.weights);
    const double excess = m_stepPath.norm() / (std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n)));
    const bool stepTooSmall = excess > 1.4 + 2 / (n + 1); // Then the covariance waits for it to grow.
    follow(m_covariancePath, rates.covariancePath, (stepTooSmall ? 0.0 : 1.0) * move);

    m_covariance *= 1 - rates.rankOne - rates.rankMu;
    if (m_form == Form::Full) {
        m_covariance += rates.rankOne * m_covariancePath * m_covariancePath.transpose() +
                        rates.rankMu * chosen * rates.weights.asDiagonal() * chosen.transpose();
        m_covariance.diagonal() *= 1 + 1e-13; // So that rounding leaves it positive definite.
    } else {
        m_covariance +=
            rates.rankOne * m_covariancePath.cwiseAbs2() + rates.rankMu * chosen.cwiseAbs2() * rates.weights;
    }
    m_stepSize *= std::exp(std::min(1.0, rates.stepPath / rates.damping * (excess - 1)));

    // Where scores say nothing, both drift without limit. Only their product matters, and genes are floats.
    const double scale = std::sqrt(m_covariance.maxCoeff());
    m_covariance /= scale * scale;
    m_covariancePath /= scale;
    m_stepSize = std::clamp(m_stepSize * scale, 1e-30, 1e6);
}

void CmaEs::save(std::vector<double>& memory) const
{
    memory.push_back(m_stepSize);
    for (const Eigen::VectorXd* vector : {&m_mean, &m_stepPath, &m_covariancePath})
        memory.insert(memory.end(), vector->begin(), vector->end());
    memory.insert(memory.end(), m_covariance.data(), m_covariance.data() + m_covariance.size());
}

void CmaEs::restore(std::span<const double>& memory)
{
    const auto take = [&](double* values, size_t count) {
        count = std::min(count, memory.size());
        std::copy_n(memory.begin(), count, values);
        memory = memory.subspan(count);
    };
    take(&m_stepSize, 1);
    for (Eigen::VectorXd* vector : {&m_mean, &m_stepPath, &m_covariancePath})
        take(vector->data(), vector->size());
    take(m_covariance.data(), m_covariance.size());
}

} // namespace zoo
