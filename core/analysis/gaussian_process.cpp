#include "core/analysis/gaussian_process.h"

#include <cmath>

namespace zoo {

double maternCorrelation(double distance)
{
    const double scaled = std::sqrt(5) * distance;
    return (1 + scaled + scaled * scaled / 3) * std::exp(-scaled);
}

GaussianProcess::GaussianProcess(Eigen::VectorXd mean, Eigen::VectorXd variance)
    : m_mean(std::move(mean)), m_variance(std::move(variance)), m_explained(m_mean.size(), 0)
{
}

void GaussianProcess::observe(int point, double value, const Eigen::VectorXd& covariance, double noise)
{
    Eigen::VectorXd column = covariance;
    for (const auto& earlier : m_explained.colwise())
        column -= earlier[point] * earlier;
    const double spread = std::sqrt(column[point] + noise);
    column /= spread;
    m_mean += (value - m_mean[point]) / spread * column;
    m_variance -= column.cwiseAbs2();
    m_explained.conservativeResize(Eigen::NoChange, m_explained.cols() + 1);
    m_explained.rightCols(1) = column;
}

} // namespace zoo
