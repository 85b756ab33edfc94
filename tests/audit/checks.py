from application.audit.verify import verify_store


def assert_verifies(club):
    """Works on a club that is open. It gives the report."""
    report = verify_store(club.databases.folder, club.databases.url)
    assert report.faults == [], [(fault, fault.__cause__) for fault in report.faults]
    return report
