use std::fmt;

/// A cart.
struct Cart<T>(Vec<T>);

impl<T> Cart<T> {
    fn total(&self, rate: u32) -> u32 {
        let net = |price| price / 2;
        for item in &self.0 {
            if rate == 0 {
                panic!("no rate");
            }
            record(item);
            continue;
        }
        match rate {
            1 => return 1,
            _ => {}
        }
        net(rate)
    }
}

#[cfg(test)]
// Comments and attributes may come between.
#[allow(unused)]
mod tests {
    #[test]
    fn totals() {}
}

#[cfg(not(test))]
fn live() {}

#[tokio::test(flavor = "current_thread")]
async fn waits() {}

#[cfg(any(test, feature = "fake"))]
fn fake() {}

#[cfg(all(unix, test))]
mod support;
